-- Draws the list and the ghost text.
--
-- The list is a floating window until the writer enters it. Neovim's own menu would take the
-- arrows and CTRL-Y, and turn Enter and Tab over to every mapping that tests pumvisible().
local M = {}

M.n_numbered = 5

local api = vim.api
local namespace = api.nvim_create_namespace('foreword')
local list_buf, list_win, ghost_buf ---@type integer?, integer?, integer?

function M.define_highlights()
  local hint = vim.fn.hlexists('ComplHint') == 1 and 'ComplHint' or 'NonText'
  api.nvim_set_hl(0, 'ForewordGhost', { link = hint, default = true })
  api.nvim_set_hl(0, 'ForewordList', { link = 'Pmenu', default = true })
end

local function hide_list()
  if list_win and api.nvim_win_is_valid(list_win) then
    api.nvim_win_close(list_win, true)
  end
  list_win = nil
end

local function hide_ghost()
  if ghost_buf and api.nvim_buf_is_valid(ghost_buf) then
    api.nvim_buf_clear_namespace(ghost_buf, namespace, 0, -1)
  end
  ghost_buf = nil
end

local function show_ghost(offer)
  ghost_buf = api.nvim_get_current_buf()
  api.nvim_buf_set_extmark(ghost_buf, namespace, vim.fn.line('.') - 1, offer.start + #offer.typed, {
    virt_text = { { offer.texts[1]:sub(#offer.typed + 1), 'ForewordGhost' } },
    virt_text_pos = 'inline',
    hl_mode = 'combine',
  })
end

--- Below the cursor, or above it when only there is room, with the words under the typed one.
local function placement(offer, lines)
  local row = vim.fn.win_screenpos(0)[1] + vim.fn.winline() - (vim.wo.winbar == '' and 1 or 0)
  local room_below, room_above = vim.o.lines - vim.o.cmdheight - row, row - 1
  local below = room_below >= #lines or room_below >= room_above
  return {
    relative = 'cursor',
    anchor = below and 'NW' or 'SW',
    row = below and 1 or 0,
    col = -vim.fn.strdisplaywidth(offer.typed) - #' 1 ' + #offer.texts[1]:match('^ *'),
    width = math.max(unpack(vim.tbl_map(vim.fn.strdisplaywidth, lines))) + 1,
    height = math.max(1, math.min(#lines, below and room_below or room_above)),
  }
end

local function show_list(offer)
  local lines = {}
  for rank, text in ipairs(offer.texts) do
    lines[rank] = (' %s %s'):format(rank <= M.n_numbered and rank or ' ', vim.trim(text))
  end
  if not (list_buf and api.nvim_buf_is_loaded(list_buf)) then
    list_buf = api.nvim_create_buf(false, true)
    vim.bo[list_buf].undolevels = -1
    vim.bo[list_buf].filetype = 'foreword'
  end
  api.nvim_buf_set_lines(list_buf, 0, -1, true, lines)
  local place = placement(offer, lines)
  if list_win and api.nvim_win_is_valid(list_win) then
    return api.nvim_win_set_config(list_win, place)
  end
  local look =
    { style = 'minimal', border = 'none', focusable = false, noautocmd = true, zindex = 100 }
  list_win = api.nvim_open_win(list_buf, false, vim.tbl_extend('error', place, look))
  vim.wo[list_win].winhighlight = 'NormalFloat:ForewordList,Search:None'
  vim.wo[list_win].wrap = false
  vim.wo[list_win].foldenable = false
end

---@param offer? foreword.Offer
function M.show(offer)
  hide_ghost()
  if offer and offer.display == 'list' then
    return show_list(offer)
  end
  hide_list()
  if offer then
    show_ghost(offer)
  end
end

return M
