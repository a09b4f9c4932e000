// Written by `make api-types` from the formats' traits and `TournamentSettings`. Do not edit.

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
    "shared_third": false
  },
  "round_robin": {
    "length": "cycles",
    "races": true,
    "in_rounds": true,
    "plays_every_round": true,
    "open_field": false,
    "free_pairing": false,
    "byes": false,
    "all_play_all": true,
    "bracket": false,
    "second_chance": false,
    "shared_third": false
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
    "shared_third": true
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
    "shared_third": false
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
    "shared_third": false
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
    "needs": "",
    "per_stage": true,
    "duels": false
  },
  "rounds": {
    "choices": [],
    "within": [
      1,
      30
    ],
    "duration": false,
    "fixed": false,
    "needs": "rounds",
    "per_stage": true,
    "duels": false
  },
  "cycles": {
    "choices": [],
    "within": [
      1,
      4
    ],
    "duration": false,
    "fixed": false,
    "needs": "cycles",
    "per_stage": true,
    "duels": false
  },
  "groups": {
    "choices": [],
    "within": [
      1,
      256
    ],
    "duration": false,
    "fixed": true,
    "needs": "all_play_all",
    "per_stage": true,
    "duels": false
  },
  "best_of": {
    "choices": [],
    "within": [
      1,
      9
    ],
    "duration": false,
    "fixed": true,
    "needs": "best_of",
    "per_stage": true,
    "duels": true
  },
  "final_best_of": {
    "choices": [],
    "within": [
      0,
      9
    ],
    "duration": false,
    "fixed": false,
    "needs": "bracket",
    "per_stage": true,
    "duels": true
  },
  "third_place": {
    "choices": [],
    "within": [
      0,
      0
    ],
    "duration": false,
    "fixed": false,
    "needs": "shared_third",
    "per_stage": true,
    "duels": true
  },
  "duration": {
    "choices": [],
    "within": [
      1,
      86400000
    ],
    "duration": true,
    "fixed": false,
    "needs": "duration",
    "per_stage": true,
    "duels": false
  },
  "starts_at": {
    "choices": [],
    "within": [
      0,
      8796093022208
    ],
    "duration": false,
    "fixed": false,
    "needs": "",
    "per_stage": true,
    "duels": false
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
    "needs": "",
    "per_stage": false,
    "duels": false
  },
  "max_entrants": {
    "choices": [],
    "within": [
      0,
      2000
    ],
    "duration": false,
    "fixed": false,
    "needs": "",
    "per_stage": false,
    "duels": false
  },
  "entry_closes_at": {
    "choices": [],
    "within": [
      0,
      8796093022208
    ],
    "duration": false,
    "fixed": false,
    "needs": "",
    "per_stage": false,
    "duels": false
  },
  "approval": {
    "choices": [],
    "within": [
      0,
      0
    ],
    "duration": false,
    "fixed": false,
    "needs": "",
    "per_stage": false,
    "duels": false
  },
  "accounts_only": {
    "choices": [],
    "within": [
      0,
      0
    ],
    "duration": false,
    "fixed": false,
    "needs": "",
    "per_stage": false,
    "duels": false
  },
  "min_rating": {
    "choices": [],
    "within": [
      0,
      9999
    ],
    "duration": false,
    "fixed": false,
    "needs": "",
    "per_stage": false,
    "duels": false
  },
  "max_rating": {
    "choices": [],
    "within": [
      0,
      9999
    ],
    "duration": false,
    "fixed": false,
    "needs": "",
    "per_stage": false,
    "duels": false
  },
  "admit_unrated": {
    "choices": [],
    "within": [
      0,
      0
    ],
    "duration": false,
    "fixed": false,
    "needs": "",
    "per_stage": false,
    "duels": false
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
    "needs": "in_rounds",
    "per_stage": true,
    "duels": false
  },
  "in_person": {
    "choices": [],
    "within": [
      0,
      0
    ],
    "duration": false,
    "fixed": false,
    "needs": "",
    "per_stage": true,
    "duels": false
  },
  "rated": {
    "choices": [],
    "within": [
      0,
      0
    ],
    "duration": false,
    "fixed": true,
    "needs": "",
    "per_stage": false,
    "duels": false
  },
  "check_in": {
    "choices": [],
    "within": [
      0,
      0
    ],
    "duration": false,
    "fixed": false,
    "needs": "",
    "per_stage": false,
    "duels": false
  },
  "late_entry": {
    "choices": [],
    "within": [
      0,
      0
    ],
    "duration": false,
    "fixed": false,
    "needs": "open_field",
    "per_stage": false,
    "duels": false
  },
  "private": {
    "choices": [],
    "within": [
      0,
      0
    ],
    "duration": false,
    "fixed": false,
    "needs": "",
    "per_stage": false,
    "duels": false
  },
  "bots": {
    "choices": [],
    "within": [
      0,
      0
    ],
    "duration": false,
    "fixed": false,
    "needs": "",
    "per_stage": false,
    "duels": false
  },
  "commentary": {
    "choices": [],
    "within": [
      0,
      0
    ],
    "duration": false,
    "fixed": false,
    "needs": "",
    "per_stage": false,
    "duels": false
  },
  "rest": {
    "choices": [],
    "within": [
      0,
      604800000
    ],
    "duration": true,
    "fixed": false,
    "needs": "",
    "per_stage": true,
    "duels": false
  },
  "seating": {
    "choices": [],
    "within": [
      1,
      604800000
    ],
    "duration": true,
    "fixed": false,
    "needs": "",
    "per_stage": true,
    "duels": false
  },
  "byes": {
    "choices": [],
    "within": [
      0,
      30
    ],
    "duration": false,
    "fixed": false,
    "needs": "byes",
    "per_stage": false,
    "duels": false
  },
  "teams": {
    "choices": [
      "mixed",
      "apart"
    ],
    "within": [
      0,
      0
    ],
    "duration": false,
    "fixed": false,
    "needs": "",
    "per_stage": true,
    "duels": false
  },
  "team_best": {
    "choices": [],
    "within": [
      0,
      2000
    ],
    "duration": false,
    "fixed": false,
    "needs": "",
    "per_stage": false,
    "duels": false
  },
  "spectator_delay": {
    "choices": [],
    "within": [
      0,
      86400000
    ],
    "duration": true,
    "fixed": false,
    "needs": "",
    "per_stage": false,
    "duels": false
  }
} as const;
export const LONGEST_TEXTS = {
  "description": 8000,
  "prizes": 1000,
  "schedule": 1000,
  "contact": 300,
  "picture_alt": 200
} as const;
export const LARGEST_PICTURE = 16777216 as const;
export const LONGEST_SITE_TEXTS = {
  "contact": 300,
  "privacy": 8000
} as const;
export const MOST_USES = 1000 as const;
