-- All that Foreword knows about completion and snippet plugins. It never loads one.
local config = require('foreword.config')

local M = {}

local provider ---@type table?
local blink_has_shown, is_watching_cmp = false, false
local resume_cmp ---@type function?

--- Called when a completion plugin's menu may have opened or closed.
M.on_menu_change = function() end

--- blink.compat supplies a module named `cmp` too, which has no core.
local function cmp()
  local module = package.loaded['cmp.core'] and package.loaded.cmp
  if module and not is_watching_cmp then
    is_watching_cmp = true
    module.event:on('menu_opened', M.on_menu_change)
    module.event:on('menu_closed', M.on_menu_change)
  end
  return module
end

--- Asked about its menu before its `setup`, blink.cmp would build it with the default options.
local function blink()
  return blink_has_shown and package.loaded['blink.cmp'] or nil
end

function M.on_blink_menu()
  blink_has_shown = true
  M.on_menu_change()
end

---@return string?
function M.name()
  return package.loaded['blink.cmp'] and 'blink.cmp' or cmp() and 'nvim-cmp' or nil
end

--- Whether a completion plugin has Foreword's words in its own menu.
function M.shows_the_list()
  return not config.options.ownList and M.name() ~= nil
end

--- cmp.visible() would wait for its sources, and counts Neovim's own menu too.
function M.menu_is_open()
  return blink() and blink().is_visible() or cmp() and cmp().core.view:visible() or false
end

function M.close_menu()
  if blink() then
    blink().hide()
  elseif cmp() then
    cmp().close()
  end
end

--- Until `let_menu_open`. nvim-cmp takes an accepted word for a typed one: its menu would hide the
--- next offer, and Enter would lengthen the word.
function M.keep_menu_closed()
  resume_cmp = resume_cmp or cmp() and cmp().suspend()
end

function M.let_menu_open()
  if resume_cmp then
    resume_cmp()
    resume_cmp = nil
  end
end

--- The completion plugin that made a mapping.
---@return string?
function M.owner(mapping)
  local description = mapping.desc or ''
  return description:match('^blink%.cmp') or description:match('^cmp%.utils') and 'nvim-cmp'
end

function M.snippet_has_next()
  local luasnip, mini = package.loaded.luasnip, _G.MiniSnippets
  return vim.snippet.active({ direction = 1 })
    or luasnip and luasnip.locally_jumpable(1)
    or mini and mini.session.get() ~= nil
    or vim.g.loaded_vsnip and vim.fn['vsnip#jumpable'](1) == 1
end

--- Whatever else completes from language servers goes by their capabilities. It would preselect a
--- word that Enter then takes, or insert one at every space, or draw a second ghost text.
function M.take_capabilities(client)
  local capabilities = client.server_capabilities
  provider, capabilities.inlineCompletionProvider = capabilities.completionProvider, nil
  M.share_capabilities(client)
end

--- Completion plugins load late and read the capabilities at each key, so they still get them.
function M.share_capabilities(client)
  local with_triggers = M.shows_the_list() and config.options.display ~= 'ghost'
  client.server_capabilities.completionProvider = with_triggers and provider
    or not config.options.ownList and { triggerCharacters = {} }
    or nil
end

return M
