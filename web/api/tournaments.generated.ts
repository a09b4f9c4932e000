// Written by `make api-types` from the formats' traits and `TournamentSettings`. Do not edit.

import type { Scoring } from "./schema";

export const FORMATS = {
  "swiss": {
    "length": "rounds",
    "races": true,
    "in_rounds": true,
    "plays_every_round": true,
    "open_field": true,
    "free_pairing": true,
    "byes": true,
    "all_play_all": false,
    "bracket": false,
    "second_chance": false,
    "defaults": {}
  },
  "round_robin": {
    "length": "cycles",
    "races": false,
    "in_rounds": true,
    "plays_every_round": true,
    "open_field": false,
    "free_pairing": false,
    "byes": false,
    "all_play_all": true,
    "bracket": false,
    "second_chance": false,
    "defaults": {
      "format": "round_robin"
    }
  },
  "knockout": {
    "length": "best_of",
    "races": true,
    "in_rounds": true,
    "plays_every_round": false,
    "open_field": false,
    "free_pairing": false,
    "byes": false,
    "all_play_all": false,
    "bracket": true,
    "second_chance": false,
    "defaults": {
      "format": "knockout"
    }
  },
  "double_knockout": {
    "length": "best_of",
    "races": false,
    "in_rounds": true,
    "plays_every_round": false,
    "open_field": false,
    "free_pairing": false,
    "byes": false,
    "all_play_all": false,
    "bracket": true,
    "second_chance": true,
    "defaults": {
      "format": "double_knockout"
    }
  },
  "arena": {
    "length": "duration",
    "races": true,
    "in_rounds": false,
    "plays_every_round": false,
    "open_field": true,
    "free_pairing": false,
    "byes": false,
    "all_play_all": false,
    "bracket": false,
    "second_chance": false,
    "defaults": {
      "format": "arena",
      "rest": 5
    }
  }
} as const;
export const SETTINGS = {
  "format": {
    "choices": [
      "swiss",
      "round_robin",
      "knockout",
      "double_knockout",
      "arena"
    ],
    "within": [
      0,
      0
    ],
    "duration": false,
    "fixed": true,
    "needs": ""
  },
  "rounds": {
    "choices": [],
    "within": [
      1,
      30
    ],
    "duration": false,
    "fixed": false,
    "needs": "rounds"
  },
  "cycles": {
    "choices": [],
    "within": [
      1,
      2
    ],
    "duration": false,
    "fixed": false,
    "needs": "cycles"
  },
  "best_of": {
    "choices": [],
    "within": [
      1,
      9
    ],
    "duration": false,
    "fixed": true,
    "needs": "best_of"
  },
  "duration": {
    "choices": [],
    "within": [
      1,
      86400000
    ],
    "duration": true,
    "fixed": false,
    "needs": "duration"
  },
  "starts_at": {
    "choices": [],
    "within": [
      0,
      8796093022208
    ],
    "duration": false,
    "fixed": false,
    "needs": ""
  },
  "entry": {
    "choices": [
      "open",
      "invite"
    ],
    "within": [
      0,
      0
    ],
    "duration": false,
    "fixed": false,
    "needs": ""
  },
  "pacing": {
    "choices": [
      "automatic",
      "manual"
    ],
    "within": [
      0,
      0
    ],
    "duration": false,
    "fixed": false,
    "needs": "in_rounds"
  },
  "in_person": {
    "choices": [],
    "within": [
      0,
      0
    ],
    "duration": false,
    "fixed": false,
    "needs": ""
  },
  "rated": {
    "choices": [],
    "within": [
      0,
      0
    ],
    "duration": false,
    "fixed": true,
    "needs": ""
  },
  "check_in": {
    "choices": [],
    "within": [
      0,
      0
    ],
    "duration": false,
    "fixed": false,
    "needs": ""
  },
  "late_entry": {
    "choices": [],
    "within": [
      0,
      0
    ],
    "duration": false,
    "fixed": false,
    "needs": "open_field"
  },
  "private": {
    "choices": [],
    "within": [
      0,
      0
    ],
    "duration": false,
    "fixed": false,
    "needs": ""
  },
  "bots": {
    "choices": [],
    "within": [
      0,
      0
    ],
    "duration": false,
    "fixed": false,
    "needs": ""
  },
  "commentary": {
    "choices": [],
    "within": [
      0,
      0
    ],
    "duration": false,
    "fixed": false,
    "needs": ""
  },
  "rest": {
    "choices": [],
    "within": [
      0,
      604800000
    ],
    "duration": true,
    "fixed": false,
    "needs": ""
  },
  "seating": {
    "choices": [],
    "within": [
      1,
      604800000
    ],
    "duration": true,
    "fixed": false,
    "needs": ""
  },
  "byes": {
    "choices": [],
    "within": [
      0,
      30
    ],
    "duration": false,
    "fixed": false,
    "needs": "byes"
  },
  "spectator_delay": {
    "choices": [],
    "within": [
      0,
      86400000
    ],
    "duration": true,
    "fixed": false,
    "needs": ""
  }
} as const;
export const DEFAULTS = {
  "format": "swiss",
  "rounds": 5,
  "cycles": 1,
  "best_of": 1,
  "duration": 3600,
  "starts_at": null,
  "entry": "open",
  "pacing": "automatic",
  "in_person": false,
  "rated": true,
  "check_in": false,
  "late_entry": true,
  "private": false,
  "bots": false,
  "commentary": false,
  "rest": 30,
  "seating": 120,
  "byes": 1,
  "spectator_delay": 0
} as const;
export const DUEL_SCORING: Scoring = {"places": [[1, 0]], "forfeit_win": 1, "bye": 1, "requested_bye": 0.5, "no_show": 0};
export const RACE_SCORING: Scoring = {"places": [[5, 1], [5, 3, 1], [5, 3, 2, 1]], "forfeit_win": 5, "bye": 3, "requested_bye": 3, "no_show": 0};
