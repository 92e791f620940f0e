-- Puts suggestions into the text through complete(), so that undo, `.` and 'textwidth' treat
-- them as typed.
local M = {}

local menu_is_open = false
local next_step ---@type function?

--- Type keys ahead of any that are waiting, without mappings.
---@param keys string
---@param done? function Called straight after them, even if more keys are waiting.
function M.press(keys, done)
  if done then
    next_step = done
    keys = keys .. "<Cmd>lua require('foreword.insert').resume()<CR>"
  end
  vim.api.nvim_feedkeys(vim.keycode(keys), 'in', false)
end

function M.resume()
  assert(next_step)()
end

local function complete(start, items, completeopt, done)
  local buf, saved = vim.api.nvim_get_current_buf(), vim.bo.completeopt
  vim.bo.completeopt = completeopt
  vim.fn.complete(start + 1, items)
  vim.api.nvim_create_autocmd('CompleteDone', {
    once = true,
    callback = function()
      vim.bo[buf].completeopt = saved
      menu_is_open = false
      if done then
        done(vim.v.event.reason, vim.v.completed_item.word)
      end
    end,
  })
end

--- Replace the typed fragment.
function M.replace(start, text, done)
  complete(start, { text }, 'menu')
  M.press('<C-x><C-z>', done)
end

--- Move the list into Neovim's own menu, and press CTRL-N or CTRL-P there.
---@param on { accept: function, cancel: function }
function M.open_menu(offer, key, on)
  local items = vim.tbl_map(function(text)
    return { word = text, abbr = vim.trim(text) }
  end, offer.texts)
  menu_is_open = true
  complete(offer.start, items, 'menuone,noselect', function(reason, word)
    if on[reason] then
      M.press('', on[(word or '') ~= '' and reason or 'cancel'])
    end
  end)
  M.press(key)
end

function M.menu_is_open()
  return menu_is_open
end

return M
