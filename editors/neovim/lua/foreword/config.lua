-- The plugin's options. Any other key is a server setting, which the server checks.
local notify = require('foreword.notify')
local own = require('foreword.options')

local M = {}

local function is_valid(option, value)
  if option.enum then
    return vim.list_contains(option.enum, value)
  elseif option.maximum then
    local is_whole = type(value) == 'number' and value % 1 == 0
    return is_whole and value >= option.minimum and value <= option.maximum
  end
  return type(value) == type(option.default) and vim.islist(value) == vim.islist(option.default)
end

M.options = vim.tbl_map(function(option)
  return option.default
end, own)

M.server_settings = vim.empty_dict()

function M.update(changes)
  for name, value in pairs(changes) do
    local option = own[name]
    if not option then
      M.server_settings[name] = value
    elseif is_valid(option, value) then
      M.options[name] = value
    else
      notify(('%s must be %s.'):format(name, option.expected))
    end
  end
end

return M
