-- The :Foreword command.
local config = require('foreword.config')
local foreword = require('foreword')

local M = {}

local function setting(options)
  return function()
    foreword.setup(options)
  end
end

local function for_buffer(enabled)
  return function()
    vim.b.foreword_enabled = enabled
    foreword.setup()
  end
end

local function for_filetype(enabled)
  return function()
    local filetype = require('foreword.server').filetype(0)
    local filetypes = vim.tbl_filter(function(other)
      return other ~= filetype
    end, config.options.filetypes)
    filetypes[#filetypes + 1] = enabled and filetype or nil
    vim.b.foreword_enabled = nil
    foreword.setup({ filetypes = filetypes })
  end
end

local function installer(name, argument)
  return function()
    require('foreword.install')[name](argument)
  end
end

local function add_language(code)
  require('foreword.install.language').add(code)
end

local subcommands = {
  auto = setting({ display = 'auto' }),
  list = setting({ display = 'list' }),
  ghost = setting({ display = 'ghost' }),
  off = for_buffer(false),
  on = for_buffer(true),
  ['off filetype'] = for_filetype(false),
  ['on filetype'] = for_filetype(true),
  pause = setting({ enabled = false }),
  resume = setting({ enabled = true }),
  restart = foreword.restart,
  install = installer('offer'),
  ['install long-context'] = installer('start', true),
  ['install basic'] = installer('start', false),
  ['install cancel'] = installer('cancel'),
  language = add_language,
  log = function()
    vim.cmd('tab sview + ' .. vim.fn.fnameescape(vim.lsp.log.get_filename()))
  end,
}

--- The words that can follow others, which are given with a space after each.
local function words_after(earlier)
  if earlier == 'language ' then
    return vim.tbl_map(function(language)
      return language.code
    end, require('foreword.install.language').list())
  end
  local words = {}
  for name in vim.spairs(subcommands) do
    words[#words + 1] = vim.startswith(name, earlier) and name:match('^%S+$', #earlier + 1) or nil
  end
  return words
end

function M.define()
  vim.api.nvim_create_user_command('Foreword', function(command)
    local subcommand = subcommands[table.concat(command.fargs, ' ')]
    if subcommand then
      subcommand()
    elseif command.fargs[1] == 'language' and #command.fargs == 2 then
      add_language(command.fargs[2])
    else
      vim.notify('Use :Foreword ' .. table.concat(words_after(''), '|'), vim.log.levels.WARN)
    end
  end, {
    nargs = '*',
    desc = 'Control next-word suggestions',
    complete = function(typed, line, column)
      local earlier = line:sub(1, column - #typed):gsub('^%s*%S+%s+', ''):gsub('%s+', ' ')
      return vim.tbl_filter(function(word)
        return vim.startswith(word, typed)
      end, words_after(earlier))
    end,
  })
end

return M
