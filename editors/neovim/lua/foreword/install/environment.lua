-- Fills the Python environment in Neovim's data folder, from the clone that holds this plugin.
-- Each function runs inside a task. Installs only add, so no extra displaces another.
local foreword = require('foreword')
local programs = require('foreword.programs')
local task = require('foreword.install.task')
local window = require('foreword.install.window')

local M = {}

M.advice = 'If no other cause shows below, check the connection, any proxy, and the free space.'

local pythons =
  { 'python3', 'python', 'py', 'python3.14', 'python3.13', 'python3.12', 'python3.11' }
local version_check = 'import sys; sys.exit(sys.version_info < (3, 11))'

local function find_python()
  window.begin_step('Looking for Python')
  for _, name in ipairs(pythons) do
    local python = programs.find(name)
    if python and task.run({ python, '-I', '-c', version_check }) then
      return python
    end
  end
end

---@param target? string The Python that uv works on, if not the system's.
---@return string? advice Nothing, if all went well.
local function uv(title, target, ...)
  if not vim.uv.fs_stat(vim.fs.joinpath(task.clone, 'run.py')) then
    return 'The plugin has been copied out of its clone. Load editors/neovim from a whole clone.'
  end
  local python = find_python()
  if not python then
    return 'There is no Python 3.11 or newer on the PATH. Install one from python.org.'
  end
  local command = vim.list_extend({ python, 'run.py', 'uv', ... }, { '--python', target or python })
  return not task.step(title, command) and M.advice or nil
end

---@return string? advice
function M.add(title, ...)
  local advice = uv(title, programs.environment, 'pip', 'install', '--compile-bytecode', ...)
  if not advice then
    foreword.restart()
  end
  return advice
end

---@return string? advice
function M.install_server()
  local title = 'Making an environment in ' .. programs.environment
  -- Not made afresh, so that a server that works goes on working if this fails.
  return uv(title, nil, 'venv', '--no-project', '--allow-existing', programs.environment)
    or M.add('Installing the server', '--reinstall-package', 'foreword', '.')
end

return M
