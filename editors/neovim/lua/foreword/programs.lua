-- Finds programs, the server among them.
local config = require('foreword.config')

local M = {}

local is_windows = vim.fn.has('win32') == 1

--- The Python environment that `:Foreword install` makes.
M.environment = vim.fs.joinpath(vim.fn.stdpath('data'), 'foreword', 'environment')
M.own_server = vim.fs.joinpath(M.environment, is_windows and 'Scripts' or 'bin', 'foreword')

local function runnable(candidate)
  local path = vim.fn.exepath(vim.fs.normalize(candidate))
  return path ~= '' and path or nil
end

--- By full paths, because Windows would look for a bare name in the current folder first.
---@return string?
function M.find(name)
  local separator = is_windows and ';' or ':'
  -- uv and pipx install into ~/.local/bin, which a graphical Neovim may lack on its PATH.
  local folders = (vim.env.PATH or '') .. separator .. '~/.local/bin'
  for folder in vim.gsplit(folders, separator, { plain = true }) do
    local path = folder ~= '' and runnable(vim.fs.joinpath(folder, name))
    if path then
      return path
    end
  end
end

---@return string?
function M.server()
  if config.options.serverPath ~= '' then
    return runnable(config.options.serverPath)
  end
  return runnable(M.own_server) or M.find('foreword')
end

--- What to say when `server` finds none.
function M.why_no_server()
  if config.options.serverPath ~= '' then
    return 'serverPath names no program. See :checkhealth foreword'
  end
  return 'the server is not installed. Run :Foreword install'
end

return M
