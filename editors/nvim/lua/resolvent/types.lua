---@meta
-- What the server sends (docs/protocol.md), and the rows that are made of it.

--- Lines and columns count from 1, columns in code points.
---@class resolvent.Place
---@field file string
---@field uri string? Given for a buffer that has no file.
---@field line integer
---@field column integer?
---@field end_line integer?
---@field end_column integer?

---@class resolvent.Started
---@field runId integer
---@field command string
---@field uri string
---@field query string?
---@field strategy string?
---@field session boolean?
---@field origin { runId: integer, session: boolean }? The run that a picture replays.

--- An event of a run. The field `event` decides which of the others are present.
---@class resolvent.Event : resolvent.Place
---@field runId integer
---@field event string
---@field text string
---@field stream string
---@field severity string
---@field code string
---@field message string
---@field goals string[]
---@field status string
---@field error string?
---@field answers integer
---@field inferences integer?
---@field seconds number
---@field goal string?
---@field exit_status integer
---@field unit string?
---@field name string
---@field instance string?
---@field expected string?
---@field actual string?
---@field exception resolvent.Event?
---@field output string?

---@class resolvent.Outcome
---@field runId integer
---@field picture { summary: string, partial: string? }?
---@field outline resolvent.Row[]?

--- A line of the results.
---@class resolvent.Row
---@field text string
---@field depth integer?
---@field highlight string?
---@field place resolvent.Place?
---@field node integer?

---@class resolvent.Options
---@field lenses boolean
---@field hints boolean
---@field split string

--- An entry of the menu of pictures.
---@class resolvent.Picture
---@field title string
---@field patterns resolvent.Pattern[]
---@field chosen boolean

---@class resolvent.Pattern
---@field key string
---@field text string
---@field prompt string
---@field optional boolean
