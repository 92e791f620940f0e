-- Maps a default key only while it has something to do, and only if the user has not mapped it.
local actions = require('foreword.actions')
local config = require('foreword.config')
local insert = require('foreword.insert')
local suggestions = require('foreword.suggestions')

local M = {}

local mapped_in = {} ---@type table<string, integer> The buffer in which each default key is mapped.

local function plug(action)
  return ('<Plug>(foreword-%s)'):format(action.name)
end

local function description(action)
  return 'Foreword: ' .. action.name
end

local function insert_mappings()
  return vim.list_extend(vim.api.nvim_buf_get_keymap(0, 'i'), vim.api.nvim_get_keymap('i'))
end

local function run(action, key)
  local work = action.plan(suggestions.current())
  if work then
    work()
  elseif key then
    insert.press(key)
  end
end

--- The key that the user has mapped to an action.
---@return string?
function M.rebound(action)
  for _, mapping in ipairs(insert_mappings()) do
    if mapping.rhs == plug(action) then
      return mapping.lhs
    end
  end
end

--- Whether the user or another plugin has a use for an action's default key.
function M.is_taken(action)
  local mapping = vim.fn.maparg(action.key, 'i', false, true)
  if next(mapping) == nil or mapping.desc == description(action) then
    return false
  end
  -- Neovim itself maps Tab, to jump in a snippet.
  local is_snippet_jump = vim.startswith(mapping.desc or '', 'vim.snippet.jump')
  return not is_snippet_jump or vim.snippet.active()
end

function M.define_plugs()
  for _, action in ipairs(actions) do
    vim.keymap.set('i', plug(action), function()
      run(action, M.rebound(action))
    end, { desc = description(action) })
  end
end

local function map(action, buf)
  if M.is_taken(action) or vim.fn.hasmapto(plug(action), 'i') == 1 then
    return
  end
  vim.keymap.set('i', action.key, function()
    run(action, action.key)
  end, { buffer = buf, desc = description(action) })
  mapped_in[action.key] = buf
end

local function unmap(action, buf)
  mapped_in[action.key] = nil
  local mappings = vim.api.nvim_buf_is_valid(buf) and vim.api.nvim_buf_get_keymap(buf, 'i') or {}
  for _, mapping in ipairs(mappings) do
    if mapping.desc == description(action) then
      vim.api.nvim_buf_del_keymap(buf, 'i', action.key)
    end
  end
end

---@param offer? foreword.Offer
function M.update(offer)
  local current = vim.api.nvim_get_current_buf()
  for _, action in ipairs(actions) do
    local wanted_in = config.options.keys and action.plan(offer) and current or nil
    local buf = mapped_in[action.key]
    if buf and buf ~= wanted_in then
      unmap(action, buf)
    end
    if wanted_in and buf ~= wanted_in then
      map(action, wanted_in)
    end
  end
end

return M
