-- Asks the server, and knows which of its answers still fit the text.
local config = require('foreword.config')
local other_plugins = require('foreword.other_plugins')
local place = require('foreword.place')
local server = require('foreword.server')

local M = {}

---@class foreword.Offer
---@field display 'list'|'ghost'
---@field start integer The byte column, from 0, at which the texts replace what is typed.
---@field typed string
---@field texts string[] Best first.
---@field space_taken_back_by? string Given only with `autoSpace`.

local methods = { list = 'textDocument/completion', ghost = 'textDocument/inlineCompletion' }
local longest_hold_ms = 1000

local answer ---@type { place: foreword.Place, offer: foreword.Offer, after_pause?: boolean }?
local awaited_at ---@type foreword.Place?
local latest_request = 0

--- Called whenever `current` may have changed.
M.on_change = function() end

--- Whether to suggest here and now. Not while recording: replayed, the Tab that accepted a word
--- would find no list and insert a tab.
function M.available()
  local client = server.client()
  return client ~= nil
    and client.initialized
    and vim.lsp.buf_is_attached(0, client.id)
    and server.is_wanted(0)
    and vim.api.nvim_get_mode().mode == 'i'
    and vim.fn.reg_recording() == ''
end

--- What can be accepted now. While the next answer is on its way, that is the part of the last
--- one that agrees with the letters typed since.
---@return foreword.Offer?
function M.current()
  local since = answer and place.typed_since(answer.place)
  if not since or not M.available() or other_plugins.menu_is_open() then
    return nil
  end
  local offer = answer.offer
  local typed = offer.typed .. since
  -- Once an offered word is typed out, only the next answer can say whether more should follow.
  if vim.list_contains(offer.texts, typed) or (answer.after_pause and since ~= '') then
    return nil
  end
  local texts = vim.tbl_filter(function(text)
    return since == '' or vim.startswith(text, typed)
  end, offer.texts)
  return texts[1] and vim.tbl_extend('force', offer, { typed = typed, texts = texts })
end

--- Whether a suggestion has just been accepted, and the next is on its way.
function M.is_awaited()
  return place.is_here(awaited_at)
end

--- Keys typed meanwhile stay in the queue, in order.
function M.await()
  vim.wait(longest_hold_ms, function()
    return not M.is_awaited()
  end, 1)
  return M.current()
end

local function read_offer(display, result, before, encoding)
  local edits = vim.tbl_map(function(item)
    return item.textEdit or { range = item.range, newText = item.insertText }
  end, result and result.items or {})
  if not edits[1] then
    return nil
  end
  local start = vim.str_byteindex(before, encoding, edits[1].range.start.character, false)
  return {
    display = display,
    start = start,
    typed = before:sub(start + 1),
    texts = vim.tbl_map(function(edit)
      return edit.newText
    end, edits),
    space_taken_back_by = result.spaceTakenBackBy,
  }
end

---@param display 'list'|'ghost'
---@param circumstances table The fields that tell the server what has just happened.
function M.request(display, circumstances)
  local client, here = assert(server.client()), place.here()
  local after_pause = circumstances.afterPause
  -- A pause adds to the request for ghost text, which may not have been answered yet.
  if not after_pause then
    latest_request = latest_request + 1
    awaited_at = circumstances.accepted and here or nil
  end
  local request = latest_request
  local params = vim.lsp.util.make_position_params(0, client.offset_encoding)
  params = vim.tbl_extend('error', params, circumstances, { autoSpace = config.options.autoSpace })
  client:request(methods[display], params, function(_, result)
    local offer = read_offer(display, result, here.before, client.offset_encoding)
    if request ~= latest_request or (after_pause and not offer) then
      return
    end
    latest_request = latest_request + (after_pause and 1 or 0)
    answer = offer and { place = here, offer = offer, after_pause = after_pause }
    awaited_at = nil
    M.on_change()
  end, here.buf)
end

--- Drop the answer, and any that is still on its way.
function M.clear()
  latest_request = latest_request + 1
  answer, awaited_at = nil, nil
  M.on_change()
end

return M
