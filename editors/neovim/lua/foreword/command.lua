-- The :Foreword command.
local foreword = require('foreword')

local M = {}

local function setting(options)
  return function()
    foreword.setup(options)
  end
end

local subcommands = {
  list = setting({ display = 'list' }),
  ghost = setting({ display = 'ghost' }),
  pause = setting({ enabled = false }),
  resume = setting({ enabled = true }),
  restart = foreword.restart,
  log = function()
    vim.cmd('tab sview + ' .. vim.fn.fnameescape(vim.lsp.log.get_filename()))
  end,
}

function M.define()
  local names = vim.fn.sort(vim.tbl_keys(subcommands))
  vim.api.nvim_create_user_command('Foreword', function(command)
    local subcommand = subcommands[command.args]
    if subcommand then
      subcommand()
    else
      vim.notify('Use :Foreword ' .. table.concat(names, '|'), vim.log.levels.WARN)
    end
  end, {
    nargs = '?',
    desc = 'Control next-word suggestions',
    complete = function(typed)
      return vim.tbl_filter(function(name)
        return vim.startswith(name, typed)
      end, names)
    end,
  })
end

return M
