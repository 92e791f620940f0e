-- :checkhealth foreword
local actions = require('foreword.actions')
local config = require('foreword.config')
local keys = require('foreword.keys')
local loans = require('foreword.loans')
local other_plugins = require('foreword.other_plugins')
local programs = require('foreword.programs')
local server = require('foreword.server')

local M = {}

local health = vim.health
local install_advice = {
  'Run :Foreword install',
  "Or name the program: require('foreword').setup({ serverPath = '...' })",
}

local function check_program()
  local executable = programs.server()
  if not executable then
    local configured = config.options.serverPath
    local name = configured ~= '' and configured or 'foreword'
    return health.error(('`%s` was not found'):format(name), install_advice)
  end
  local ran, result = pcall(function()
    return vim.system({ executable, '--version' }, { text = true }):wait(20000)
  end)
  if ran and result.code == 0 then
    health.ok(('%s (%s)'):format(vim.trim(result.stdout), executable))
  else
    local reason = ran and result.stderr or result
    health.error(('%s does not run: %s'):format(executable, reason), install_advice)
  end
end

local function report_status(client)
  local reply = client:request_sync('foreword/status', nil, 10000)
  if not (reply and reply.result) then
    return health.warn('The server is busy, or older than the plugin', 'Run :Foreword install')
  end
  for _, line in ipairs(reply.result.lines) do
    health.info(line)
  end
end

local function check_state()
  local client = server.client()
  if server.failure then
    health.warn('Not running: ' .. server.failure)
  elseif not config.options.enabled then
    health.warn('Paused', ':Foreword resume')
  elseif client and client.initialized then
    health.ok(('Running, in %d buffer(s)'):format(vim.tbl_count(client.attached_buffers)))
    report_status(client)
  else
    health.info('The server starts with the first buffer of prose. Check again there.')
  end
  health.info('File types: ' .. table.concat(config.options.filetypes, ', '))
end

local function check_keys()
  local plugin = other_plugins.name()
  if other_plugins.shows_the_list() then
    health.warn(
      plugin .. ' shows the list, so Enter may accept a word',
      'Remove `ownList = false`, or see :help foreword-completion-plugins'
    )
  elseif plugin then
    health.ok(plugin .. ' gets no words from Foreword, and has its keys while its menu is open')
  end
  for _, action in ipairs(actions) do
    local rebound = keys.rebound(action)
    if rebound then
      health.ok(('%s: %s'):format(action.name, rebound))
    elseif not config.options.keys then
      health.info(action.name .. ': no key')
    elseif action.yields and other_plugins.owner(loans.usual_mapping(action.key)) then
      health.info(('%s: %s stays with %s'):format(action.name, action.key, plugin))
    elseif keys.is_taken(action) then
      health.warn(
        ('%s: %s is already mapped, and is left alone'):format(action.name, action.key),
        ('Map another key to <Plug>(foreword-%s)'):format(action.name)
      )
    else
      health.ok(('%s: %s'):format(action.name, action.key))
    end
  end
end

function M.check()
  health.start('Server')
  check_program()
  check_state()
  health.start('Keys')
  -- Plugins map their keys in the buffers that are typed in, which the report is not.
  local client = server.client()
  vim.api.nvim_buf_call(client and next(client.attached_buffers) or 0, check_keys)
end

return M
