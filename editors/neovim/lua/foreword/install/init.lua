-- :Foreword install puts the server in Neovim's data folder, from the clone that holds this plugin.
local config = require('foreword.config')
local foreword = require('foreword')
local notify = require('foreword.notify')
local programs = require('foreword.programs')
local window = require('foreword.install.window')

local M = {}

local choices = {
  {
    long_context = true,
    label = 'With long context (recommended): 340 MB to fetch, 490 MB on disk',
  },
  { long_context = false, label = 'Without it: 25 MB to fetch, 140 MB on disk' },
}
local pythons =
  { 'python3', 'python', 'py', 'python3.14', 'python3.13', 'python3.12', 'python3.11' }
local version_check = 'import sys; sys.exit(sys.version_info < (3, 11))'

local this_file = vim.uv.fs_realpath(debug.getinfo(1, 'S').source:sub(2))
local clone = vim.fs.normalize(vim.fs.joinpath(this_file, '../../../../../..'))

local running ---@type { job?: integer, is_cancelled?: boolean }?

--- Inside the install's coroutine: run a program to its end, and say whether it succeeded.
local function run(command)
  local thread = coroutine.running()
  local options = { cwd = clone, stdin = 'null', env = { NO_COLOR = '1' } }
  options.on_stdout, options.on_stderr = window.add_output, window.add_output
  options.on_exit = function(_, code)
    assert(coroutine.resume(thread, code))
  end
  running.job = vim.fn.jobstart(command, options)
  local code = running.job > 0 and coroutine.yield()
  if running.is_cancelled then
    error('cancelled')
  end
  return code == 0
end

local function find_python()
  for _, name in ipairs(pythons) do
    local python = programs.find(name)
    if python and run({ python, '-I', '-c', version_check }) then
      return python
    end
  end
end

---@return string? advice Nothing, if all went well.
local function install(long_context)
  local function step(title, command)
    window.begin_step(title)
    return run(command)
  end

  if not vim.uv.fs_stat(vim.fs.joinpath(clone, 'run.py')) then
    return 'The plugin has been copied out of its clone. Load editors/neovim from a whole clone.'
  end
  window.begin_step('Looking for Python')
  local python = find_python()
  if not python then
    return 'There is no Python 3.11 or newer on the PATH. Install one from python.org.'
  end
  local function uv(...)
    return { python, 'run.py', 'uv', ... }
  end
  local function add(...)
    return uv('pip', 'install', '--compile-bytecode', '--python', programs.environment, ...)
  end

  -- Not made afresh, so that a server that works goes on working if this fails.
  local create = uv('venv', '--no-project', '--allow-existing', '--python', python)
  table.insert(create, programs.environment)
  local check =
    'If no other cause shows below, check the connection, any proxy, and the free space.'
  if
    not step('Making an environment in ' .. programs.environment, create)
    or not step('Installing the server', add('--reinstall-package', 'foreword', '.'))
  then
    return check
  end
  foreword.restart()
  -- After the server, which installs on more systems than these libraries do.
  local libraries = add('--only-binary', 'onnx,onnxruntime', '.[context]')
  if long_context then
    if
      not step('Installing the libraries for long context', libraries)
      or not step('Downloading the neural model, 270 MB', { programs.own_server, 'download' })
    then
      return 'Foreword works, but without long context. ' .. check
    end
    foreword.restart()
  end
end

local function success(long_context)
  if config.options.serverPath ~= '' then
    return 'The server is installed. Remove serverPath to use it.'
  elseif long_context and config.server_settings.longContext == false then
    return 'The server is installed. Remove longContext = false to use the model.'
  end
  return 'The server is installed, and ready.'
end

function M.cancel()
  if running then
    running.is_cancelled = true
    vim.fn.jobstop(running.job)
  end
end

---@param long_context boolean
function M.start(long_context)
  if running then
    return window.show()
  end
  running = {}
  window.begin(M.cancel)
  coroutine.wrap(function()
    local _, advice = pcall(install, long_context)
    local is_cancelled = running.is_cancelled
    running = nil
    local function retry()
      M.start(long_context)
    end
    if is_cancelled then
      window.finish('The install was cancelled.', { retry = retry })
    elseif advice then
      window.finish('The install failed.', { advice = advice, retry = retry })
      if not window.is_shown() then
        notify('the install failed. :Foreword install shows why, and can retry')
      end
    else
      window.finish(success(long_context), {})
      if not window.is_shown() then
        notify(success(long_context), vim.log.levels.INFO)
      end
    end
  end)()
end

function M.offer()
  if running or window.is_unread() then
    return window.show()
  end
  vim.ui.select(choices, {
    prompt = "Install Foreword's server",
    format_item = function(choice)
      return choice.label
    end,
  }, function(choice)
    if choice then
      M.start(choice.long_context)
    end
  end)
end

return M
