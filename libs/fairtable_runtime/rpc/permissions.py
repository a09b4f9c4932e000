"""Who may call which RPC. One that is not listed here is refused to everyone."""

# By gRPC service: the kinds of caller, then the methods that exactly those may call. Spaces separate both.
GRANTS = {
    "AccountsService": {
        "gateway": """
            CreateGuest Authenticate CreateAccount SignIn SignOut ChangePassword CloseAccount AwaitRecalls
            ChooseName CreateBot ListBots IssueBotToken RevokeBotToken
            ListPastMatches GetRating ListRatings GetLeaderboard ListNewNames ListNamesakes
        """,
        "gateway operator": "GetDossier Rename ResetPassword SetBan SetRole",
        "gateway operator review": "ListRoles",
        "gateway operator review tournaments": "GetProfile",
        "gateway tournaments": "AwaitRenamings",
        "gateway operator tournaments": "FindPlayer",
        "engine tournaments": "ListBarred",
    },
    "ArchiveService": {
        "gateway": "SearchArchive ListLastMatches GetCheckpoint ListLeaves ProveInclusion ProveConsistency",
    },
    "BotsService": {
        "gateway": "Evaluate Analyse Explore",
    },
    "DealerService": {
        "engine": "Commit Shuffle Reveal",
    },
    "EngineService": {
        "gateway": "CreateMatch SeatBot Resign Abandon OpenRematch GetRematch Preview GetRecord GetKey Link",
        "gateway bots": "Look Sit",
        "bots": "Play",
        "tournaments": "Eject CloseTable ReassignSeat",
        "review tournaments": "Rule",
        "review feed tournaments": "Inspect",
    },
    "FactsService": {
        "accounts bots engine feed matchmaking operator review tournaments": "ReadFacts",
        "gateway": "CatchUp",
    },
    "FeedService": {
        "gateway": "GetFrames GetCommentary Count Replay",
        "gateway bots": "GetFrame Watch",
    },
    "MatchmakingService": {
        "gateway": "JoinQueue GetTicket LeaveQueue ListTables",
    },
    "ReviewService": {
        "gateway": """
            OpenCase GetCase ListCases AddStatement TakeCase GetEvidence PreviewRuling RuleOnCase AppealCase
            AwaitUnreadCases AwaitWaitingCases MarkCaseRead CountOpenCases RaiseCase AdvanceCase GetConsequences
        """,
        "tournaments": "GetAppeals",
    },
    "StatusService": {
        "operator": "GetStatus",
    },
    "TournamentsService": {
        "gateway": """
            CreateTournament Enter ImportRoster EditEntrant CheckIn Withdraw Reinstate Disqualify RenewLink
            RequestBye DropBye StartTournament PairRound SwapEntrants PublishRound PauseTournament ResumeTournament
            FinishTournament AmendTournament SignOffStandings CancelTournament Announce AppointStaff DismissStaff
            UnpublishRound UnstartTournament ReopenTournament SetResult ReopenBoard SetInPerson RemoveEntrant
            MergeEntrants SeedEntrants AcceptStaffRole PreviewResult
            ListTournaments GetTournament GetBroadcast ListEntrants GetRound ListBoards GetStandings GetTiebreaks
            GetBracket ListLogEvents GetSealedLog ExportResults ExportLinks ReadInvitation PreviewRoster Submit
            Consult GetLabels ListGivenNames AwaitGivenNames AwaitCalls
        """,
        "gateway feed review": "GetPanel",
        "review": "Foresee",
    },
}

_CALLERS = {
    f"{service}/{method}": callers.split()
    for service, rows in GRANTS.items()
    for callers, methods in rows.items()
    for method in methods.split()
}


def may_call(caller: str, method: str) -> bool:
    """`method` is as in `DealerService/Shuffle`."""
    return caller in _CALLERS.get(method, ())
