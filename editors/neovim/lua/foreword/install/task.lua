-- Runs one install at a time, in a window, to an end that the writer is told of.
local notify = require('foreword.notify')
local window = require('foreword.install.window')

local M = {}

---@class foreword.Outcome
---@field summary? string Left out if the task failed.
---@field advice? string What to do about a failure.
---@field has_notice? boolean The last step printed something that the writer should read.
---@field after? function

local this_file = vim.uv.fs_realpath(debug.getinfo(1, 'S').source:sub(2))
M.clone = vim.fs.normalize(vim.fs.joinpath(this_file, '../../../../../..'))

local running ---@type { job?: integer, is_cancelled?: boolean }?

--- Inside a task: run a program to its end, and say whether it succeeded.
function M.run(command)
  local thread = coroutine.running()
  local options = { cwd = M.clone, stdin = 'null', env = { NO_COLOR = '1', PYTHONUTF8 = '1' } }
  options.on_stdout, options.on_stderr = window.add_output, window.add_output
  options.on_exit = function(_, code)
    assert(coroutine.resume(thread, code))
  end
  running.job = vim.fn.jobstart(command, options)
  local code = running.job > 0 and coroutine.yield()
  if running.is_cancelled then
    error('cancelled')
  end
  return code == 0
end

function M.step(title, command)
  window.begin_step(title)
  return M.run(command)
end

function M.cancel()
  if running then
    running.is_cancelled = true
    vim.fn.jobstop(running.job)
  end
end

--- Show the window if a task is running, or has ended unseen with something to read.
function M.show_pending()
  local is_pending = running or window.is_unread()
  if is_pending then
    window.show()
  end
  return is_pending
end

---@param work fun(argument: any): foreword.Outcome
function M.start(work, argument)
  if running then
    return window.show()
  end
  running = {}
  window.begin(M.cancel)
  coroutine.wrap(function()
    local ended, outcome = pcall(work, argument)
    local is_cancelled = running.is_cancelled
    running = nil
    local function retry()
      M.start(work, argument)
    end
    if is_cancelled then
      return window.finish('The install was cancelled.', { retry = retry })
    end
    outcome = ended and outcome or { advice = outcome }
    local message = outcome.summary
    if message then
      window.finish(message, { has_report = outcome.has_notice })
      message = message .. (outcome.has_notice and ' :Foreword install shows its licence' or '')
    else
      local failure = { advice = outcome.advice, retry = retry, has_report = true }
      window.finish('The install failed.', failure)
      message = 'the install failed. :Foreword install shows why, and can retry'
    end
    if not window.is_shown() then
      notify(message, outcome.summary and vim.log.levels.INFO)
    end
    if outcome.after then
      outcome.after()
    end
  end)()
end

return M
