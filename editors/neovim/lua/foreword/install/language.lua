-- :Foreword language
local config = require('foreword.config')
local environment = require('foreword.install.environment')
local notify = require('foreword.notify')
local programs = require('foreword.programs')
local sizes = require('foreword.install.sizes')
local task = require('foreword.install.task')
local window = require('foreword.install.window')

local M = {}

local patience_ms = 10000

---@return { code: string, name: string, is_added: boolean }[] # Empty without a recent server.
function M.list()
  local ran, result = pcall(function()
    return vim.system({ assert(programs.server()), 'download', '--list' }):wait(patience_ms)
  end)
  local languages = {}
  for line in vim.gsplit(ran and result and result.stdout or '', '\n') do
    local code, name, state = line:match('^(%l%l) +(%S+) +(%l+)')
    languages[#languages + 1] = code
      and { code = code, name = name, is_added = state == 'downloaded' }
  end
  return languages
end

--- Whether the server is the plugin's own, or would be once installed.
local function is_managed()
  local server = programs.server()
  return config.options.serverPath == ''
    and (not server or server == vim.fn.exepath(programs.own_server))
end

--- `download` would take any other word for the name of a neural model.
local function find(code, languages)
  return vim.iter(languages):find(function(language)
    return language.code == code
  end)
end

--- Inside a task.
---@return foreword.Outcome
local function add(language)
  local title = ('Installing the word lists, %d MB the first time'):format(sizes.languages)
  local advice = is_managed() and environment.add(title, '.[languages]') or nil
  local download = { programs.server(), 'download', language.code }
  if advice or not task.step('Making the model for ' .. language.name, download) then
    return { advice = advice }
  end
  return { summary = language.name .. ' is added.', has_notice = true }
end

local function label(language)
  return ('%s (%s)%s'):format(language.name, language.code, language.is_added and ', added' or '')
end

local function choose(languages)
  local options = { prompt = 'Add a language to Foreword', format_item = label }
  vim.ui.select(languages, options, function(language)
    if language then
      M.add(language.code)
    end
  end)
end

--- A prompt would take the keys of a writer who has gone back to the text.
local function choose_if_watched()
  if window.is_current() then
    choose(M.list())
  end
end

--- Only the server knows the languages, so it comes first.
local function install_and_add(code)
  local advice = environment.install_server()
  if advice then
    return { advice = advice }
  end
  local language = find(code, M.list())
  return language and add(language)
    or { summary = 'Installed. :Foreword language adds a language.', after = choose_if_watched }
end

---@param code? string Asked for if it is left out.
function M.add(code)
  local languages = M.list()
  local language = find(code, languages)
  if language then
    task.start(add, language)
  elseif languages[1] and code then
    notify('no such language. :Foreword language lists them')
  elseif languages[1] then
    return task.show_pending() or choose(languages)
  elseif is_managed() then
    task.start(install_and_add, code)
  else
    notify(
      programs.server() and 'your server lists no languages. Update it' or programs.why_no_server()
    )
  end
end

return M
