-- Shows an install. It is a window, not a prompt, so that its end swallows none of the writer's keys.
local M = {}

local api = vim.api
local height, n_output_lines = 12, 6
local clock = assert(vim.uv.new_timer())

local buf ---@type integer?
local state = {}

local function output_lines()
  local lines = {}
  for line in state.output:gmatch('[^\n]+') do
    -- A progress bar redraws itself after a carriage return.
    lines[#lines + 1] = line:gsub('\27%[[%d;]*%a', ''):match('([^\r]*[^%s])%s*$')
  end
  return lines
end

local function text()
  local lines
  if state.outcome then
    lines = { state.outcome .. (state.retry and '  [r] Retry' or '') .. '  [q] Close' }
    lines[2] = state.advice
  else
    local seconds = os.time() - state.started
    lines = { ('Installing Foreword, %d s  [c] Cancel  [q] Hide'):format(seconds) }
  end
  if state.step and (not state.outcome or state.has_report and state.output:match('%S')) then
    local output = output_lines()
    vim.list_extend(lines, { '', state.step .. (state.outcome and ':' or '...') })
    for number = state.outcome and 1 or math.max(1, #output - n_output_lines + 1), #output do
      table.insert(lines, '  ' .. output[number])
    end
  end
  return lines
end

local function draw()
  if buf and api.nvim_buf_is_loaded(buf) then
    vim.bo[buf].modifiable = true
    api.nvim_buf_set_lines(buf, 0, -1, true, text())
    vim.bo[buf].modifiable = false
  end
end

local function create_buffer()
  buf = api.nvim_create_buf(false, true)
  api.nvim_buf_set_name(buf, 'foreword://install')
  vim.bo[buf].bufhidden = 'wipe'
  vim.keymap.set('n', 'q', '<Cmd>bwipeout<CR>', { buffer = buf, nowait = true })
  for key, action in pairs({ c = 'cancel', ['<C-c>'] = 'cancel', r = 'retry' }) do
    vim.keymap.set('n', key, function()
      return state[action] and state[action]()
    end, { buffer = buf, nowait = true })
  end
end

function M.is_shown()
  return buf ~= nil and vim.fn.bufwinid(buf) ~= -1
end

function M.is_current()
  return buf == api.nvim_get_current_buf() and api.nvim_get_mode().mode == 'n'
end

--- Whether an install ended with a report while its window was hidden.
function M.is_unread()
  return state.is_unread
end

function M.show()
  state.is_unread = false
  if not (buf and api.nvim_buf_is_loaded(buf)) then
    create_buffer()
  end
  if not M.is_shown() then
    local win = api.nvim_open_win(buf, false, { split = 'below', win = -1, height = height })
    vim.wo[win][0].wrap, vim.wo[win][0].linebreak, vim.wo[win][0].spell = true, true, false
  end
  api.nvim_set_current_win(vim.fn.bufwinid(buf))
  draw()
end

function M.begin(cancel)
  state = { cancel = cancel, started = os.time() }
  M.show()
  clock:start(250, 250, vim.schedule_wrap(draw))
end

function M.begin_step(title)
  state.step, state.output = title, ''
  draw()
end

--- A job's `on_stdout`.
function M.add_output(_, pieces)
  state.output = state.output .. table.concat(pieces, '\n')
end

---@param outcome string
---@param next { advice?: string, retry?: function, has_report?: boolean }
function M.finish(outcome, next)
  clock:stop()
  state = vim.tbl_extend('force', state, next, { outcome = outcome })
  state.is_unread = next.has_report and not M.is_shown()
  draw()
end

return M
