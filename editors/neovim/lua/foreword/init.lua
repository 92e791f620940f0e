-- The plugin's public functions. See :help foreword.
local asking = require('foreword.asking')
local config = require('foreword.config')
local server = require('foreword.server')
local suggestions = require('foreword.suggestions')

local M = {}

--- Change some options and keep the rest. Takes effect at once.
---@param options? table
function M.setup(options)
  local old_path = config.options.serverPath
  config.update(options or {})
  asking.reset()
  if config.options.serverPath ~= old_path or not config.options.enabled then
    server.stop()
  end
  server.send_settings()
  server.sync_all()
end

function M.restart()
  server.stop()
  M.setup({ enabled = true })
end

--- Whether the list or ghost text is on screen, for use in mappings.
---@return boolean
function M.is_visible()
  return suggestions.current() ~= nil
end

return M
