-- The space that follows an accepted suggestion.
--
-- It is typed, and taken back with Backspace before the writer's key goes on to its usual job.
-- Undo, `.`, 'textwidth', abbreviations and paired brackets thus act as if it had never been there.
local insert = require('foreword.insert')
local place = require('foreword.place')

local M = {}

M.plug = '<Plug>(foreword-take-back-space)'

-- A typed space replaces the added one, and so is not doubled.
local always_taken_back_by = { '<Space>', '<CR>', '<NL>', '<Esc>' }

local added ---@type { place: foreword.Place, keys: string[], key_came?: boolean }?

---@param taken_back_by? string
---@param done function
function M.add(taken_back_by, done)
  local here = place.here()
  if not taken_back_by or here.before:match('%s$') or here.after:match('^%s') then
    return done()
  end
  insert.press('<Space>', function()
    local marks = vim.tbl_map(vim.fn.keytrans, vim.fn.split(taken_back_by, [[\zs]]))
    added = { place = place.here(), keys = vim.list_extend(marks, always_taken_back_by) }
    done()
  end)
end

--- The keys that would take the space back now.
---@return string[]
function M.keys()
  if added and not place.is_here(added.place) then
    added = nil
  end
  return added and added.keys or {}
end

function M.forget()
  added = nil
end

--- For the ways of leaving that no key of ours sees.
function M.take_back()
  local at = added and added.place
  added = nil
  if at and at.buf == vim.api.nvim_get_current_buf() then
    local row, column = at.row - 1, #at.before
    if vim.fn.getline(at.row) == at.before .. at.after then
      vim.cmd.undojoin()
      vim.api.nvim_buf_set_text(0, row, column - 1, row, column, {})
    end
  end
end

function M.on_key(_, typed)
  if added and typed ~= '' then
    added.key_came = true
  end
end

--- Saving on a timer must leave the space, or the next word would join the last.
function M.on_write()
  if added and added.key_came then
    M.take_back()
  end
end

return M
