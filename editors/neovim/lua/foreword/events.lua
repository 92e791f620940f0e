-- Connects Neovim's events to the server, the view and the keys.
local config = require('foreword.config')
local insert = require('foreword.insert')
local keys = require('foreword.keys')
local other_menus = require('foreword.other_menus')
local server = require('foreword.server')
local suggestions = require('foreword.suggestions')
local view = require('foreword.view')

local M = {}

local function refresh()
  local offer = suggestions.current()
  view.show(offer)
  keys.update(offer)
end

local function suggest()
  if not suggestions.available() then
    return
  end
  other_menus.share_triggers(server.client())
  local offer = suggestions.current()
  -- A list that was asked for in ghost mode stays for the rest of the word.
  local display = offer and offer.display or config.options.display
  if display == 'ghost' or not other_menus.plugin() then
    suggestions.request(display)
  end
end

local function on_text_changed()
  local offer = suggestions.current()
  if not insert.just_accepted() then
    refresh()
    suggest()
  elseif offer and offer.display == 'ghost' then
    refresh()
  else
    suggestions.clear()
  end
end

local function on_cursor_moved()
  if suggestions.current() then
    refresh()
  else
    suggestions.clear()
  end
end

local function on_mode_changed()
  local offer = suggestions.current()
  -- Accepting one word of a phrase passes through completion mode, and the rest must survive it.
  local in_phrase = offer and offer.display == 'ghost' and vim.fn.pumvisible() == 0
  if not (in_phrase and vim.startswith(vim.v.event.new_mode, 'i')) then
    suggestions.clear()
  end
end

function M.listen()
  local group = vim.api.nvim_create_augroup('foreword', {})
  local function on(events, callback, pattern)
    vim.api.nvim_create_autocmd(events, { group = group, pattern = pattern, callback = callback })
  end

  on({ 'FileType', 'BufFilePost', 'BufWritePost' }, function(event)
    server.sync(event.buf)
  end)
  on('InsertEnter', function(event)
    server.sync(event.buf, true)
  end)
  -- Catches up with what was typed while the server started.
  on('LspAttach', vim.schedule_wrap(suggest))

  on('TextChangedI', on_text_changed)
  on('CursorMovedI', on_cursor_moved)
  on('ModeChanged', on_mode_changed, { 'i*:*', '*:i*' })
  on({ 'BufLeave', 'WinLeave' }, suggestions.clear)
  on('ColorScheme', view.define_highlights)

  suggestions.on_change = refresh
  view.define_highlights()
  -- Later, so that a `setup` call straight after loading comes first.
  vim.schedule(server.sync_all)
end

return M
