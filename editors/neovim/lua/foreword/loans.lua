-- Maps Insert mode keys for a while, and then puts back whatever they did before.
local M = {}

local description = 'Foreword: borrowed while it has a use'

--- The keys to type in its place, or nothing if a key is to do its usual job after all.
---@alias foreword.Claim fun(): string?

local loans = {} ---@type table<string, { buf: integer, covered: table, claim: foreword.Claim }>

local function mapping_of(key)
  return vim.fn.maparg(key, 'i', false, true)
end

local function is_held(key)
  return loans[key] ~= nil and mapping_of(key).desc == description
end

--- The mapping that a key has when it is not borrowed. It is empty if there is none.
function M.usual_mapping(key)
  return is_held(key) and loans[key].covered or mapping_of(key)
end

local function give_back(key)
  local loan = loans[key]
  if vim.api.nvim_buf_is_valid(loan.buf) then
    vim.api.nvim_buf_call(loan.buf, function()
      if is_held(key) then
        vim.keymap.del('i', key, { buffer = true })
        if loan.covered.buffer == 1 then
          vim.fn.mapset('i', false, loan.covered)
        end
      end
    end)
  end
  loans[key] = nil
end

--- A loan can outlast its use, since no event fires between keys that come at speed. And a plugin
--- that loads during a loan keeps the mapping as its own fallback, which must not lead back to it.
function M.press(hex)
  local key = vim.text.hexdecode(hex)
  local keys, was_held = loans[key] and loans[key].claim(), is_held(key)
  if was_held then
    give_back(key)
  end
  vim.api.nvim_feedkeys(vim.keycode(keys or key), was_held and 'im' or 'in', false)
end

--- The choice is left to a command: Neovim expands a mapping before it inserts the letters that
--- came just ahead of it.
local function borrow(key)
  loans[key] = { buf = vim.api.nvim_get_current_buf(), covered = mapping_of(key) }
  local command = "<Cmd>lua require('foreword.loans').press('%s')<CR>"
  local options = { buffer = true, nowait = true, silent = true, desc = description }
  vim.keymap.set('i', key, command:format(vim.text.hexencode(key)), options)
end

--- Hold just these keys, in the current buffer. Pressing one ends its loan.
---@param claims table<string, foreword.Claim>
function M.hold(claims)
  for key, loan in pairs(loans) do
    if not claims[key] or loan.buf ~= vim.api.nvim_get_current_buf() then
      give_back(key)
    end
  end
  for key, claim in pairs(claims) do
    if not is_held(key) then
      borrow(key)
    end
    loans[key].claim = claim
  end
end

return M
