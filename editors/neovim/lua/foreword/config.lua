-- The plugin's options. Any other key is a server setting, which the server checks.
local notify = require('foreword.notify')

local M = {}

local function of_type(name)
  return function(value)
    return type(value) == name
  end
end

local function is_display(value)
  return value == 'list' or value == 'ghost'
end

local own = {
  display = { default = 'list', valid = is_display, expected = '"list" or "ghost"' },
  enabled = { default = true, valid = of_type('boolean'), expected = 'true or false' },
  filetypes = {
    default = { 'markdown', 'text', 'gitcommit' },
    valid = vim.islist,
    expected = 'a list',
  },
  keys = { default = true, valid = of_type('boolean'), expected = 'true or false' },
  ownList = { default = false, valid = of_type('boolean'), expected = 'true or false' },
  serverPath = { default = '', valid = of_type('string'), expected = 'a path' },
}

M.options = vim.tbl_map(function(option)
  return option.default
end, own)

M.server_settings = vim.empty_dict()

function M.update(changes)
  for name, value in pairs(changes) do
    local option = own[name]
    if not option then
      M.server_settings[name] = value
    elseif option.valid(value) then
      M.options[name] = value
    else
      notify(('%s must be %s.'):format(name, option.expected))
    end
  end
end

return M
