-- Decides what to ask the server for, and when.
local config = require('foreword.config')
local other_plugins = require('foreword.other_plugins')
local place = require('foreword.place')
local suggestions = require('foreword.suggestions')

local M = {}

local trigger_kinds = { best = 1, sure = 2 }
local pause = assert(vim.uv.new_timer())

--- What has been done about the text as it stands.
local turn = {} ---@type { place?: foreword.Place, accepted?: boolean, ghost?: integer }
--- What the writer has chosen for the rest of one word.
local choice ---@type { word: table, wish: 'list'|'nothing' }?

local function wish()
  if choice and not vim.deep_equal(choice.word, place.word()) then
    choice = nil
  end
  return choice and choice.wish
end

local function begin_turn(accepted)
  pause:stop()
  turn = { place = place.here(), accepted = accepted }
end

local function request_list(circumstances)
  circumstances.accepted = turn.accepted
  if not other_plugins.shows_the_list() then
    suggestions.request('list', circumstances)
  end
end

local function request_ghost(kind)
  turn.ghost = kind
  suggestions.request('ghost', { accepted = turn.accepted, context = { triggerKind = kind } })
end

local function request_list_after_pause()
  local paused_in = turn
  local on_pause = vim.schedule_wrap(function()
    if turn == paused_in and place.is_here(turn.place) and suggestions.available() then
      request_list({ automatic = true, afterPause = true })
    end
  end)
  -- Timers count from the event loop's last reading of the clock, which may be long ago.
  vim.uv.update_time()
  pause:start(config.options.listDelayMs, 0, on_pause)
end

local function suggest()
  local display = wish() or config.options.display
  -- At the start of a line, Tab has to indent.
  if display == 'nothing' or turn.place.before == '' or not suggestions.available() then
    return suggestions.clear()
  end
  if display == 'list' then
    request_list({ automatic = true })
  else
    request_ghost(turn.accepted and trigger_kinds.best or trigger_kinds.sure)
  end
  if display == 'auto' then
    request_list_after_pause()
  end
  suggestions.on_change()
end

--- Neovim also reports an accepted suggestion as a change, after `on_accepted` has dealt with it.
function M.on_typed()
  if not (turn.accepted and place.is_here(turn.place)) then
    begin_turn()
    suggest()
  end
end

--- The rest of a phrase stays as it is, when only a word of it was taken.
function M.on_accepted()
  choice = nil
  begin_turn(true)
  local offer = suggestions.current()
  if offer and offer.display == 'ghost' then
    suggestions.on_change()
  else
    suggestions.clear()
    suggest()
  end
end

function M.on_cursor_moved()
  if not (turn.place and place.typed_since(turn.place)) then
    turn = {}
    suggestions.clear()
  end
end

--- The server has better ghost text than it had in time.
function M.on_refresh()
  local offer = suggestions.current()
  local is_wanted = turn.ghost and place.is_here(turn.place) and suggestions.available()
  if is_wanted and not (offer and offer.display == 'list') then
    request_ghost(turn.ghost)
  end
end

local function begin_choice(wished)
  choice = wished and { word = place.word(), wish = wished }
  begin_turn(place.is_here(turn.place) and turn.accepted or nil)
end

function M.show_list()
  begin_choice('list')
  request_list({ automatic = false })
end

function M.show_ghost()
  begin_choice(nil)
  request_ghost(trigger_kinds.best)
end

function M.dismiss()
  begin_choice('nothing')
  suggestions.clear()
end

function M.reset()
  turn, choice = {}, nil
  suggestions.clear()
end

return M
