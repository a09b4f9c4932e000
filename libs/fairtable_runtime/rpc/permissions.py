"""Who may call which RPC. One that is not listed here is refused to everyone."""

# By gRPC service: the kinds of caller, then the methods that exactly those may call. Spaces separate both.
GRANTS = {
    "AccountsService": {
        "gateway": """
            CreateGuest Authenticate CreateAccount SignIn SignOut ChangePassword CloseAccount AwaitRecalls
            CheckPassword ChooseName CreateBot ListBots IssueBotToken RevokeBotToken
            ListDevices EndDevices MakeRecoveryCodes CountRecoveryCodes UseRecoveryCode
            IssuePasswordLink WithdrawPasswordLink ReadPasswordLink UsePasswordLink
            ListPastMatches GetRating ListRatings GetLeaderboard ListNewNames ListNamesakes
        """,
        "gateway operator": "GetDossier Rename ResetPassword SetBan SetRole",
        "gateway messages operator review": "ListRoles",
        "gateway messages operator review tournaments": "GetProfile",
        "gateway messages tournaments": "AwaitRenamings",
        "gateway operator tournaments": "FindPlayer",
        "engine messages tournaments": "ListBarred",
        "review": "ListPasswordResets",
    },
    "ArchiveService": {
        "gateway": "SearchArchive ListLastMatches GetCheckpoint ListLeaves ProveInclusion ProveConsistency",
    },
    "BotsService": {
        "gateway": "Evaluate Analyse Explore",
        "review": "AssessPlay",
    },
    "ChatService": {
        "gateway": """
            GetChat GetCaseChat SendChatMessage DeleteChatMessage MarkChat ListDirectorLines CountUnreadChat
            AwaitChatChanges ReportChatMessage DismissChatReport SwitchChat SetSilence
            ListBlocks SetBlock
        """,
        "gateway operator": "GetChatModeration",
    },
    "DealerService": {
        "engine": "Commit Shuffle Reveal",
    },
    "EmailService": {
        "gateway": """
            GetMailOffer GetAddress SetAddress ResendConfirmation ConfirmAddress RemoveAddress
            SetSubscribed GetSubscription ChangeSubscription FindAddressOwners MailPasswordLink
            GetMailing SetRosterAddresses MailLinks
        """,
    },
    "EngineService": {
        "gateway": """
            CheckRoom CreateMatch SeatBot Resign Abandon ReopenTable OpenRematch GetRematch
            Preview GetRecord GetKey Link
        """,
        "gateway bots": "Look Sit",
        "gateway operator": "CloseMatchAsAdmin",
        "bots": "Play",
        "tournaments": "Eject CloseTable ReassignSeat GetRoom",
        "review tournaments": "Rule",
        "review feed tournaments": "Inspect",
        "messages": "GetHolders",
    },
    "FactsService": {
        "accounts bots engine feed matchmaking messages operator review tournaments": "ReadFacts",
        "gateway messages": "CatchUp",
    },
    "FeedService": {
        "gateway": "GetFrames GetCommentary Count Replay",
        "gateway bots": "GetFrame Watch",
    },
    "HeartbeatService": {
        "gateway": "Heartbeat",
    },
    "InboxService": {
        "gateway": "ListNotices MarkNoticesRead AwaitInboxChanges SummariseInboxes",
    },
    "MatchmakingService": {
        "gateway": "JoinQueue GetTicket LeaveQueue ListTables",
    },
    "PagesService": {
        "gateway": "GetPage PreviewPage EditPage RemovePage CheckEditor SetPicture GetPicture GetLinkPreview",
    },
    "PrivacyService": {
        "gateway": "ExportParts AwaitErasure",
    },
    "PushService": {
        "gateway": "ListSubscriptions Subscribe EndSubscription SendTestPush GetPreferences ChangePreferences",
    },
    "ReviewService": {
        "gateway": """
            OpenCase GetCase AddStatement TakeCase GetEvidence PreviewRuling RuleOnCase AppealCase
            AwaitUnreadCases AwaitWaitingCases MarkCaseRead CountOpenCases RaiseCase AdvanceCase GetConsequences
            WithdrawCase GetLockout OpenLockoutCase GetFairPlay
        """,
        "gateway operator": "ListCases",
        "tournaments": "GetAppeals",
    },
    "SeriesService": {
        "gateway": """
            RunAgain AmendSeries SetWeekly SkipWeek PlaceEvening RemoveEvening SetSeason RemoveSeason
            AddCorrection RemoveCorrection GetSeries GetSeasonTable ExportSeasonTable GetEveningLinks
        """,
    },
    "SiteService": {
        "gateway": "ReadSiteInvitation UseSiteInvitation",
        "gateway operator": """
            ChangeSite CreateSiteInvitation ListSiteInvitations RevokeSiteInvitation
            CheckAdmin SearchPlayers NoteAdminEvent ListAdminEvents
        """,
        "gateway messages operator": "GetSite",
        "operator": "CreateFirstAdminLink",
    },
    "StatusService": {
        "operator": "GetStatus",
    },
    "StoreService": {
        "gateway": "CheckStore ReportStatus",
    },
    "TimeService": {
        "accounts bots engine feed gateway matchmaking messages operator review tournaments": "GetTime",
        "accounts bots engine feed gateway matchmaking messages review tournaments": "SyncTime",
    },
    "TournamentsService": {
        "gateway": """
            CreateTournament Enter AddEntryKey ImportRoster EditEntrant CheckIn Withdraw Reinstate Disqualify RenewLink
            RequestBye DropBye StartTournament PairRound SwapEntrants PublishRound PauseTournament ResumeTournament
            FinishTournament AmendTournament SignOffStandings CancelTournament Announce AppointStaff DismissStaff
            UnpublishRound UnstartTournament ReopenTournament SetResult ReopenBoard SetInPerson RemoveEntrant
            MergeEntrants SeedEntrants SetPlayOff AcceptStaffRole PreviewResult
            DecideEntries GetEntryForm SetEntryForm SetAnswers ListAnswers ExportAnswers
            ListTemplates SetDates ExtendBoard ProposeTime AcceptTime WithdrawTime ListArrangements
            GetCalendar GetOwnCalendar GetCalendarSecret SetCalendarSecret
            ListTournaments GetTournament GetBroadcast ListEntrants GetRound ListBoards GetStandings GetTiebreaks
            GetStandingsPage GetTeamStandings GetWinners RenameTeam RenameCategory
            GetBracket ListLogEvents GetSealedLog ExportResults ExportLinks ReadInvitation PreviewRoster Submit
            ReadRosterAddresses
            Consult GetLabels ListGivenNames AwaitGivenNames AwaitCalls
        """,
        "gateway feed review": "GetPanel",
        "gateway operator": "CloseTournamentAsAdmin",
        "messages": "ListMembers ListInvitees",
        "review": "Foresee CheckLogRoom",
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
