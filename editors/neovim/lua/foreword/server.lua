-- Runs one server for all buffers, and attaches the buffers that hold prose.
local config = require('foreword.config')
local hint_language = require('foreword.language_hint')
local notify = require('foreword.notify')
local other_plugins = require('foreword.other_plugins')
local programs = require('foreword.programs')
local workspace = require('foreword.workspace')

local M = {}

local client_id ---@type integer?
local opened_as = {} ---@type table<integer, { uri: string, filetype: string }>

--- Why the server is not running. It stays down until a restart, so this is said only once.
M.failure = nil ---@type string?

--- Called when the server has better ghost text than it last gave.
M.on_refresh = function() end

local function fail(reason)
  M.failure = reason
  vim.schedule(function()
    notify(reason)
  end)
end

---@return vim.lsp.Client?
function M.client()
  return client_id and vim.lsp.get_client_by_id(client_id)
end

local function show_message(_, params)
  local is_problem = params.type <= vim.lsp.protocol.MessageType.Warning
  notify(params.message, is_problem and vim.log.levels.WARN or vim.log.levels.INFO)
end

--- `:lsp restart` starts a client behind this module's back.
local function adopt(client)
  client_id = client_id or client.id
  if client_id == client.id then
    other_plugins.take_capabilities(client)
  else
    client:stop()
  end
end

local function start(buf)
  local executable = programs.server()
  if not executable then
    return fail(programs.why_no_server())
  end
  local ended_well = false
  client_id = vim.lsp.start({
    name = 'foreword',
    cmd = function(dispatchers)
      local watched = vim.tbl_extend('force', dispatchers, {
        on_exit = function(code, signal)
          ended_well = code == 0 and signal == 0
          -- Reported as clean, or Neovim would add a second message that gives no advice.
          dispatchers.on_exit(0, 0)
        end,
      })
      return vim.lsp.rpc.start({ executable, 'serve' }, watched)
    end,
    on_exit = function(_, _, id)
      if id == client_id then
        client_id = nil
        if not ended_well then
          fail('the server stopped. See :Foreword log, then :Foreword restart')
        end
      end
    end,
    root_dir = workspace.root(buf),
    init_options = config.server_settings,
    settings = { foreword = config.server_settings },
    capabilities = { experimental = { forewordMissingLanguage = true } },
    handlers = {
      ['window/showMessage'] = show_message,
      ['foreword/refresh'] = M.on_refresh,
      ['foreword/missingLanguage'] = hint_language,
    },
    on_init = adopt,
    on_attach = workspace.include,
  }, {
    attach = false,
    silent = true,
    -- A server that is still shutting down must not be picked up again.
    reuse_client = function()
      return false
    end,
  })
  if not client_id then
    fail('the server could not start. See :checkhealth foreword')
  end
end

function M.stop()
  local client = M.client()
  client_id, M.failure = nil, nil
  if client then
    client:stop()
  end
end

function M.send_settings()
  local client = M.client()
  if client and client.initialized then
    other_plugins.share_capabilities(client)
    client:notify('workspace/didChangeConfiguration', { settings = client.settings })
  end
end

local function is_unnamed(buf)
  return vim.api.nvim_buf_get_name(buf) == ''
end

--- A new buffer is plain text until it says otherwise.
function M.filetype(buf)
  local filetype = vim.bo[buf].filetype
  return filetype == '' and is_unnamed(buf) and 'text' or filetype
end

--- Whether Foreword is wanted in a buffer. Vim script says 0 and 1 for false and true.
function M.is_wanted(buf)
  local buftype, chosen = vim.bo[buf].buftype, vim.b[buf].foreword_enabled
  if buftype ~= '' and buftype ~= 'acwrite' then
    return false
  elseif chosen ~= nil then
    return chosen ~= false and chosen ~= 0
  end
  return vim.list_contains(config.options.filetypes, M.filetype(buf))
end

--- The server reads these only when a document opens.
local function identity(buf)
  return { uri = vim.uri_from_bufnr(buf), filetype = vim.bo[buf].filetype }
end

local function detach(buf)
  local client = M.client()
  if not (client and vim.lsp.buf_is_attached(buf, client.id)) then
    return
  end
  vim.lsp.buf_detach_client(buf, client.id)
  -- Neovim closes a renamed document under its new name, which the server never knew.
  local old = opened_as[buf]
  if client.initialized and old and old.uri ~= identity(buf).uri then
    client:notify('textDocument/didClose', { textDocument = { uri = old.uri } })
  end
end

--- Unnamed buffers all have the same URI, so the server may know only one of them at a time.
local function detach_other_unnamed(buf)
  for _, other in ipairs(vim.api.nvim_list_bufs()) do
    if other ~= buf and is_unnamed(other) then
      detach(other)
    end
  end
end

--- Attach or detach a buffer to match the options, starting the server if need be.
---@param buf integer
---@param typing? boolean Unnamed buffers wait for this, so that a bare `nvim` starts no server.
function M.sync(buf, typing)
  if not vim.api.nvim_buf_is_loaded(buf) then
    return
  end
  if not (config.options.enabled and M.is_wanted(buf)) then
    return detach(buf)
  end
  if not vim.deep_equal(opened_as[buf], identity(buf)) then
    detach(buf)
  end
  if is_unnamed(buf) then
    if not typing then
      return
    end
    detach_other_unnamed(buf)
  end
  if not client_id and not M.failure then
    start(buf)
  end
  if client_id then
    vim.lsp.buf_attach_client(buf, client_id)
    opened_as[buf] = identity(buf)
  end
end

function M.sync_all()
  for _, buf in ipairs(vim.api.nvim_list_bufs()) do
    M.sync(buf, buf == vim.api.nvim_get_current_buf() and vim.fn.mode() == 'i')
  end
end

return M
