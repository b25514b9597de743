// The JSON that the server sends. docs/routes.md says what each field means.

/** @typedef {"white" | "black"} Side */
/** @typedef {"layout" | "battle"} Phase */
/** @typedef {"place" | "select" | "step" | "jump" | "fly" | "stop" | "remove"} ClickKind */

/**
 * @typedef {object} MoveDetail
 * @property {string} text
 * @property {Side} side
 * @property {string[]} path
 * @property {string[]} jumped
 * @property {string[]} removed
 * @property {string[]} line
 */

/**
 * @typedef {object} Board
 * @property {string} fen
 * @property {number} size
 * @property {number} ply
 * @property {Side} side
 * @property {Phase} phase
 * @property {string[]} white
 * @property {string[]} black
 * @property {string[]} centre
 * @property {Side[]} flying
 * @property {Record<Side, number>} captured
 * @property {MoveDetail | null} last
 * @property {MoveDetail | null} draft
 * @property {{ side: Side, state: string, points: string[], text: string } | null} dalians
 * @property {number} owed
 * @property {{ point: string, kind: ClickKind }[]} choices
 * @property {MoveDetail[]} candidates
 * @property {boolean} more_candidates
 * @property {number} stamp
 */

/**
 * What is needed to draw a board.
 * @typedef {Pick<Board, "size" | "ply" | "side" | "white" | "black" | "centre" | "last" | "draft" | "dalians" | "choices">} Picture
 */

/**
 * @typedef {object} Rules
 * @property {string} name
 * @property {number} size
 * @property {number} fly_at
 * @property {number} lose_below
 * @property {string} single_jump_ban
 * @property {number} repetition_draw
 * @property {number} quiet_draw
 * @property {number} line_capture
 * @property {number} dalians_to_win
 */

/**
 * @typedef {object} ListedMove
 * @property {string} text
 * @property {Side} side
 * @property {Phase} phase
 * @property {string} [mark]
 * @property {boolean} [noted]
 * @property {number} [branch]
 * @property {{ text: string, mark: string }[]} [branches]
 */

/**
 * What both modes have.
 * @typedef {object} State
 * @property {string} version
 * @property {string} epoch
 * @property {Board} board
 * @property {Rules} rules
 * @property {{ result: Side | "draw", ending: string, text: string } | null} outcome
 * @property {ListedMove[]} moves
 * @property {Settings} [settings]
 */

/**
 * @typedef {object} Settings
 * @property {Player} white
 * @property {Player} black
 * @property {number} base_ms
 * @property {number} increment_ms
 * @property {number} relay_ms
 * @property {number} movetime_ms
 * @property {boolean} ponder
 * @property {string} notation
 * @property {string} view
 */
/** @typedef {{ engine: boolean, level: number, name: string }} Player */
/** @typedef {{ path: string | null, failure: string | null, kept_as: string | null }} Autosave */

/**
 * @typedef {object} PlayFields
 * @property {Settings} settings
 * @property {Record<Side, number> | null} clocks
 * @property {boolean} paused
 * @property {"idle" | "thinking" | "hinting" | "pondering"} engine
 * @property {number} undo
 * @property {number} redo
 * @property {MoveDetail | null} hint
 * @property {{ side: Side, score: number, win: number, depth: number } | null} thought
 * @property {boolean} from_book
 * @property {string | null} failure
 * @property {Autosave & { resumable: boolean, resume_now: boolean }} autosave
 * @property {boolean} filling
 * @property {boolean} resumed
 * @property {Record<Side, number>} clock_gains
 */
/** @typedef {State & PlayFields} PlayState */

/**
 * @typedef {object} StudyFields
 * @property {string} start
 * @property {string} note
 * @property {string} place
 * @property {number} deletes
 * @property {string} name
 * @property {GameSummary[]} games
 * @property {string} games_version
 * @property {number} game
 * @property {string[]} warnings
 * @property {boolean} correctable
 * @property {boolean} edited
 * @property {number} undo
 * @property {number} redo
 * @property {"off" | "idle" | "thinking"} engine
 * @property {string} text_version
 * @property {number} book_plies
 * @property {Analysis} analysis
 * @property {Line | null} played
 * @property {Research} research
 * @property {(number | null)[]} graph
 * @property {Autosave & { kept_changes: boolean }} autosave
 */
/** @typedef {State & StudyFields} StudyState */

/**
 * @typedef {object} GameSummary
 * @property {string} white
 * @property {string} black
 * @property {string} event
 * @property {string} date
 * @property {Side | "draw" | "unknown"} result
 * @property {number} plies
 * @property {boolean} set_up
 */

/**
 * @typedef {object} Kept
 * @property {string} file
 * @property {"study" | "game"} kind
 * @property {number} modified
 * @property {string} [white]
 * @property {string} [black]
 * @property {string} [name]
 * @property {number} [games]
 * @property {boolean} [edited]
 * @property {number} [plies]
 * @property {GameSummary["result"]} [result]
 * @property {boolean} [unfinished]
 * @property {string} [event]
 * @property {string} [date]
 * @property {boolean} [set_up]
 * @property {string} [opening]
 * @property {number} [notes]
 * @property {string} [note]
 */

/**
 * @typedef {object} Line
 * @property {string} move
 * @property {string[]} [mirrors]
 * @property {number} score
 * @property {number} win
 * @property {number} depth
 * @property {string[]} pv
 */

/**
 * @typedef {object} Analysis
 * @property {Line[]} lines
 * @property {BookMove[]} book
 * @property {Pattern[]} patterns
 * @property {{ value: number, advice: "free" | "urgent" | "finish", placements: string[] }} race
 * @property {Shape[]} shapes
 * @property {{ point: string, win: number, heat: number }[]} heat
 */

/**
 * @typedef {object} BookMove
 * @property {string} move
 * @property {number} games
 * @property {number} wins
 * @property {number} draws
 * @property {number} losses
 * @property {string | null} mark
 * @property {string | null} note
 * @property {number | null} score
 * @property {number | null} win
 * @property {number} depth
 * @property {string[]} mirrors
 * @property {boolean} [plays]
 */

/**
 * @typedef {object} BookGame
 * @property {string} white
 * @property {string} black
 * @property {string} event
 * @property {string} date
 * @property {GameSummary["result"]} result
 * @property {string} source
 * @property {number} line
 * @property {number} ply
 * @property {string | null} move
 * @property {boolean} mirrored
 */

/**
 * @typedef {object} Explorer
 * @property {string} fen
 * @property {Side} side
 * @property {{ name: string, games: number, plies?: number, left_out?: number } | null} book
 * @property {number | null} building
 * @property {BookMove[]} moves
 * @property {BookGame[]} games
 * @property {number} total
 */

/**
 * For the side that holds a shape.
 * @typedef {object} Tally
 * @property {number} games
 * @property {number} wins
 * @property {number} draws
 * @property {number} losses
 * @property {number | null} score
 * @property {number[]} interval
 */

/** @typedef {Omit<BookGame, "move" | "mirrored"> & { next: string | null, area: string[] }} FoundGame */
/** @typedef {Tally & { move: string | null, by: string, letter: string | null }} Continuation */
/** @typedef {Tally & { matches: number, continuations: Continuation[], found: FoundGame[] }} Found */

/**
 * @typedef {object} Research
 * @property {Running | null} running
 * @property {Pick<Running, "kind" | "game"> | null} ended
 * @property {string | null} failure
 * @property {Review | null} review
 * @property {Rollout[]} rollouts
 */

/**
 * @typedef {object} Running
 * @property {"review" | "rollout"} kind
 * @property {number} game
 * @property {number} progress
 * @property {Rollout | null} standings
 */

/** @typedef {Record<Side, PlayerReview> & { search_ms: number[] }} Review */

/**
 * @typedef {object} PlayerReview
 * @property {number} moves
 * @property {number} dubious
 * @property {number} mistakes
 * @property {number} blunders
 * @property {number} lost
 * @property {{ ply: number, move: string, mark: string, better: string | null, from: number | null, to: number | null }[]} turning_points
 */

/** @typedef {{ fen: string, way: string, ply: number, moves: RankedMove[] }} Rollout */

/**
 * @typedef {object} RankedMove
 * @property {string} move
 * @property {string[]} mirrors
 * @property {number} games
 * @property {number} distinct
 * @property {boolean} dropped
 * @property {number} score
 * @property {number[]} interval
 * @property {number[]} behind_interval
 */

/**
 * @typedef {object} Pattern
 * @property {number} id
 * @property {Side} side
 * @property {string} move
 * @property {"complete" | "alive" | "dead"} state
 * @property {string[]} needs
 * @property {string[]} stones
 */

/**
 * @typedef {object} Shape
 * @property {"square" | "single-gate" | "double-gate" | "dalian"} kind
 * @property {Side} side
 * @property {"made" | "making"} state
 * @property {string[]} stones
 * @property {string[]} gates
 * @property {string[]} needs
 */

/**
 * @typedef {object} About
 * @property {"play" | "study"} mode
 * @property {Rules[]} rule_sets
 * @property {Record<string, string>} formats
 * @property {string[]} levels
 * @property {string[]} notations
 * @property {string[]} views
 */

export {};
