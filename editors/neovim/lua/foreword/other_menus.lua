-- Keeps out of the way of other completion menus.
local config = require('foreword.config')

local M = {}

local plugins = { ['blink.cmp'] = 'blink.cmp', cmp = 'nvim-cmp' }
local triggers ---@type string[]?

--- The completion plugin that shows Foreword's words in its own menu, if there is one.
---@return string?
function M.plugin()
  for module, name in pairs(plugins) do
    if package.loaded[module] and not config.options.ownList then
      return name
    end
  end
end

--- Many configurations turn on Neovim's autotrigger for every server. Given the space as a
--- trigger, it would insert a word at every space.
function M.withhold_triggers(client)
  local provider = client.server_capabilities.completionProvider
  triggers, provider.triggerCharacters = provider.triggerCharacters, {}
end

--- Completion plugins load late and read the triggers at each key, so they still get them.
function M.share_triggers(client)
  local wanted = M.plugin() and config.options.display == 'list'
  client.server_capabilities.completionProvider.triggerCharacters = wanted and triggers or {}
end

return M
