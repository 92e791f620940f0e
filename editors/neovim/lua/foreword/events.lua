-- Connects Neovim's events to the server, the view and the keys.
local asking = require('foreword.asking')
local auto_space = require('foreword.auto_space')
local keys = require('foreword.keys')
local other_plugins = require('foreword.other_plugins')
local server = require('foreword.server')
local suggestions = require('foreword.suggestions')
local view = require('foreword.view')

local M = {}

local function refresh()
  view.show(suggestions.current())
  keys.update()
end

local function on_text_changed()
  if suggestions.available() then
    other_plugins.share_capabilities(server.client())
  end
  asking.on_typed()
end

--- Accepting passes through completion mode, and CTRL-O through `niI`.
local function on_mode_changed()
  local mode = vim.v.event.new_mode
  if vim.startswith(mode, 'i') then
    return refresh()
  end
  if mode == 'n' then
    auto_space.take_back()
  end
  auto_space.forget()
  asking.reset()
end

local function on_key(key, typed)
  auto_space.on_key(key, typed)
  if typed ~= '' then
    other_plugins.let_menu_open()
  end
end

function M.listen()
  local group = vim.api.nvim_create_augroup('foreword', {})
  local function on(events, callback, pattern)
    vim.api.nvim_create_autocmd(events, { group = group, pattern = pattern, callback = callback })
  end

  -- Later, so that the user's own autocommands can set b:foreword_enabled first.
  on('FileType', function(event)
    vim.schedule(function()
      server.sync(event.buf)
    end)
  end)
  on({ 'BufFilePost', 'BufWritePost' }, function(event)
    server.sync(event.buf)
  end)
  on('InsertEnter', function(event)
    server.sync(event.buf, true)
  end)
  -- Catches up with what was typed while the server started.
  on('LspAttach', vim.schedule_wrap(on_text_changed))

  on('TextChangedI', on_text_changed)
  on('CursorMovedI', asking.on_cursor_moved)
  on('ModeChanged', on_mode_changed, { 'i*:*', '*:i*' })
  on({ 'BufLeave', 'WinLeave' }, asking.reset)
  on('BufWritePre', auto_space.on_write)
  on('User', other_plugins.on_blink_menu, { 'BlinkCmpShow', 'BlinkCmpHide', 'BlinkCmpMenu*' })
  on('ColorScheme', view.define_highlights)
  vim.on_key(on_key)

  suggestions.on_change = refresh
  other_plugins.on_menu_change = vim.schedule_wrap(refresh)
  server.on_refresh = asking.on_refresh
  view.define_highlights()
  -- Later, so that a `setup` call straight after loading comes first.
  vim.schedule(server.sync_all)
end

return M
