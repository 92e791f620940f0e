-- :Foreword install
local config = require('foreword.config')
local environment = require('foreword.install.environment')
local foreword = require('foreword')
local programs = require('foreword.programs')
local sizes = require('foreword.install.sizes')
local task = require('foreword.install.task')

local M = { cancel = task.cancel }

local total_mb = sizes.server + sizes.context + sizes.neuralModel
local choices = {
  { long_context = true, label = ('With long context (recommended): %d MB'):format(total_mb) },
  { long_context = false, label = ('Without it: %d MB'):format(sizes.server) },
}

--- Apart from the server, which installs on more systems than these libraries do.
---@return string? advice
local function add_long_context()
  local libraries = ('Installing the libraries for long context, %d MB'):format(sizes.context)
  local model = ('Downloading the neural model, %d MB'):format(sizes.neuralModel)
  if
    environment.add(libraries, '--only-binary', 'onnx,onnxruntime', '.[context]')
    or not task.step(model, { programs.own_server, 'download' })
  then
    return 'Foreword works, but without long context. ' .. environment.advice
  end
  foreword.restart()
end

local function success(long_context)
  if config.options.serverPath ~= '' then
    return 'The server is installed. Remove serverPath to use it.'
  elseif long_context and config.server_settings.longContext == false then
    return 'The server is installed. Remove longContext = false to use the model.'
  end
  return 'The server is installed, and ready.'
end

---@param long_context boolean
function M.start(long_context)
  task.start(function()
    local advice = environment.install_server() or long_context and add_long_context()
    return advice and { advice = advice } or { summary = success(long_context) }
  end)
end

function M.offer()
  if task.show_pending() then
    return
  end
  vim.ui.select(choices, {
    prompt = "Download and install Foreword's server",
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
