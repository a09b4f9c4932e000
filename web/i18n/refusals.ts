import { Problem } from "../api/shapes";
import type { Game } from "../games/game";
import { language, phrasebook } from ".";

/** By a problem's `reason` or `code`. */
const refusals = phrasebook({
  offline: ["There is no connection. Check your network.", "Нет связи. Проверьте подключение."],
  unavailable: ["The server is not answering. Try again in a moment.", "Сервер не отвечает. Попробуйте чуть позже."],
  full: ["The server is full. Try again later.", "Сервер переполнен. Попробуйте позже."],
  internal: ["Something went wrong on our side.", "У нас что-то сломалось."],
  too_fast: ["Too many tries. Wait a little.", "Слишком много попыток. Немного подождите."],
  too_slow: ["The connection is too slow. Try again.", "Связь слишком медленная. Попробуйте ещё раз."],
  too_large: ["That is too large to send.", "Слишком большой объём данных."],
  invalid: ["Something in the form is not right.", "В форме есть ошибка."],
  cross_origin: ["This request came from another site.", "Запрос пришёл с другого сайта."],
  no_token: ["You are signed out. Reload the page.", "Вы вышли из аккаунта. Обновите страницу."],
  bad_token: ["You are signed out. Reload the page.", "Вы вышли из аккаунта. Обновите страницу."],
  forbidden: ["You may not do that.", "У вас нет на это прав."],
  not_found: ["There is no such page.", "Такой страницы нет."],
  no_such_match: ["There is no such game. Check the link.", "Такой партии нет. Проверьте ссылку."],
  no_such_player: ["There is no such player.", "Такого игрока нет."],
  name_empty: ["Type a name.", "Введите имя."],
  name_too_long: ["A name has at most 64 characters.", "В имени не больше 64 символов."],
  name_invisible: ["A name cannot hold invisible characters.", "В имени не должно быть невидимых символов."],
  bad_username: [
    "A username has 3 to 30 letters or digits, and may hold _ - or a dot.",
    "В логине от 3 до 30 букв или цифр; можно также _ - и точку.",
  ],
  bad_password: ["A password has 8 to 200 characters.", "В пароле от 8 до 200 символов."],
  username_taken: ["That username is taken.", "Этот логин уже занят."],
  has_account: ["You already have an account.", "У вас уже есть аккаунт."],
  no_account: ["You need an account for that.", "Для этого нужен аккаунт."],
  wrong_password: ["The username or the password is wrong.", "Неверный логин или пароль."],
  wrong_old_password: ["The current password is wrong.", "Текущий пароль указан неверно."],
  bad_table: ["A table cannot be opened with these settings.", "С такими настройками стол открыть нельзя."],
  table_full: ["Every seat is taken.", "Все места заняты."],
  seat_taken: ["That seat is taken.", "Это место занято."],
  seat_reserved: ["The free seats are held for other players.", "Свободные места оставлены для других игроков."],
  already_seated: ["You already have a seat.", "Вы уже за столом."],
  wrong_commitment: ["The deck has changed. Reload the page.", "Колода изменилась. Обновите страницу."],
  not_seated: ["You have no seat at this table.", "Вы не играете за этим столом."],
  not_started: ["The game has not started.", "Партия ещё не началась."],
  started: ["The game has already started.", "Партия уже началась."],
  paused: ["The game is paused.", "Партия приостановлена."],
  match_over: ["This table has closed.", "Этот стол уже закрыт."],
  not_over: ["This opens when the game is over.", "Это станет доступно после окончания партии."],
  stale: ["Too late: the game has moved on.", "Поздно: партия уже ушла вперёд."],
  out_of_turn: ["It is not your turn.", "Сейчас не ваш ход."],
  illegal: ["The rules do not allow that move.", "Такой ход не разрешён правилами."],
  unreadable: ["That is not a move.", "Не удалось разобрать ход."],
  bad_record: ["This file is not a fairtable record.", "Этот файл — не запись партии fairtable."],
  no_such_tournament: ["There is no such tournament. Check the link.", "Такого турнира нет. Проверьте ссылку."],
  no_such_entrant: ["There is no such player in this tournament.", "Такого участника в турнире нет."],
  bad_tournament: ["A tournament cannot have these settings.", "С такими настройками турнир провести нельзя."],
  untitled: ["Give the tournament a name.", "Дайте турниру название."],
  past_start: ["That start time has passed.", "Это время начала уже прошло."],
  bad_points: ["Points are numbers from 0 to 100, such as 1 or 0.5.", "Очки — числа от 0 до 100, например 1 или 0,5."],
  bad_places: [
    "No place may earn more than the one above it, and the first must earn more than the last.",
    "Место не может давать больше очков, чем предыдущее, а первое должно давать больше последнего.",
  ],
  bad_rating: ["A rating is a whole number up to 9999, or empty.", "Рейтинг — целое число до 9999 или пусто."],
  no_reason: ["Give a reason.", "Укажите причину."],
  bad_roster: ["Nothing was added. Preview the roster again.", "Никто не добавлен. Проверьте список ещё раз."],
  large_roster: ["A roster is at most 2 MB.", "Файл со списком — не больше 2 МБ."],
  entry_closed: ["Entry has closed.", "Регистрация закрыта."],
  invite_only: ["Entry is by personal link only.", "Вход только по личной ссылке."],
  tournament_full: ["The tournament is full.", "В турнире нет свободных мест."],
  already_entered: ["You are already in this tournament.", "Вы уже участвуете в этом турнире."],
  link_used: [
    "This link belongs to an account now. Sign in, or ask the director for a new one.",
    "Эта ссылка уже привязана к аккаунту. Войдите или попросите у директора новую.",
  ],
  bad_link: [
    "This link does not work. Ask the director for a new one.",
    "Эта ссылка не работает. Попросите у директора новую.",
  ],
  name_taken: [
    "Someone in this tournament has that name. If it is you, use your personal link.",
    "Участник с таким именем уже есть. Если это вы, откройте свою личную ссылку.",
  ],
  disqualified: ["Only a director can undo a disqualification.", "Отменить дисквалификацию может только директор."],
  already_started: ["The tournament has already started.", "Турнир уже начался."],
  not_running: ["The tournament is not under way.", "Турнир сейчас не идёт."],
  too_few: ["At least two players must be ready.", "Нужны хотя бы два готовых игрока."],
  round_running: ["This round is still being played.", "Этот тур ещё не доигран."],
  no_draft: ["Pair the round first.", "Сначала составьте пары."],
  draft_changed: [
    "The pairings have just changed. Look at them again.",
    "Пары только что изменились. Проверьте их снова.",
  ],
  no_swap: ["Those two cannot change places.", "Этих игроков нельзя поменять местами."],
  no_byes: ["This tournament has no requested byes.", "В этом турнире нельзя пропускать туры."],
  byes_used: ["No more byes are allowed.", "Больше пропускать туры нельзя."],
  round_paired: ["That round is already paired.", "Пары этого тура уже составлены."],
  not_finished: ["Play is not over yet.", "Игра ещё не окончена."],
  closed: ["The tournament is over.", "Турнир окончен."],
  fixed_term: ["That cannot be changed once play has started.", "После старта это изменить нельзя."],
  founder: ["The founder stays a director.", "Создатель турнира остаётся директором."],
  bad_receipt: [
    "The server's receipt for this does not hold. Tell an arbiter.",
    "Квитанция сервера недействительна. Сообщите арбитру.",
  ],
  no_such_case: ["There is no such case, or it is not yours to see.", "Такого дела нет, или оно вам недоступно."],
  no_words: ["Say why, in a few words.", "Объясните причину в нескольких словах."],
  bad_gift: [
    "Choose who gets the time, and from 1 to 3,600 seconds.",
    "Выберите, кому добавить время, и укажите от 1 до 3600 секунд.",
  ],
  entrant: [
    "You play in this tournament, so you cannot hear its cases.",
    "Вы играете в этом турнире и не можете рассматривать его споры.",
  ],
  own_match: ["You cannot do that for a game that you play in.", "Для партии, в которой вы играете, это недоступно."],
  case_open: [
    "You already have a case open about this game. Add a statement to it.",
    "У вас уже открыто дело по этой партии. Добавьте пояснение к нему.",
  ],
  case_decided: ["This case has already been decided.", "По этому делу уже есть решение."],
  no_appeal: ["This case cannot be appealed now.", "Сейчас обжаловать это дело нельзя."],
  not_playing: ["The game is not being played.", "Партия сейчас не идёт."],
  no_clock: ["This game has no clock.", "Эта партия идёт без часов."],
  never_played: [
    "This game was never played. Annul it, or order a replay.",
    "Партия не состоялась. Аннулируйте её или назначьте переигровку.",
  ],
  superseded: ["Another game has taken this one's place.", "Эту партию уже заменила другая."],
  consequences_unseen: [
    "Read the consequences as they are now, then confirm again.",
    "Прочитайте, каковы последствия сейчас, и подтвердите ещё раз.",
  ],
  branch_needed: ["Choose what becomes of the games that followed.", "Выберите, что делать с зависимыми партиями."],
  cases_open: [
    "A dispute is still open. Press again to sign off all the same.",
    "Спор ещё не решён. Чтобы всё равно утвердить итоги, нажмите ещё раз.",
  ],
  judged: [
    "You have ruled in this tournament, so you cannot play in it.",
    "Вы судили этот турнир и не можете в нём играть.",
  ],
  no_scopes: ["Choose at least one thing that the bot may do.", "Разрешите боту хотя бы одно действие."],
  bad_follow: [
    "An overlay follows featured, board:NUMBER or entrant:NUMBER.",
    "Оверлей следит за featured, board:НОМЕР или entrant:НОМЕР.",
  ],
  scope: ["This token does not allow that.", "Этот токен не даёт такого права."],
  no_bots: ["Bots cannot play here.", "Ботам здесь играть нельзя."],
  text_empty: ["Write something first.", "Сначала введите текст."],
  banned: ["This account is banned.", "Этот аккаунт заблокирован."],
  owner_banned: [
    "This bot's owner is banned. Lift that ban.",
    "Заблокирован владелец бота. Снимите блокировку с него.",
  ],
  password_expired: [
    "This temporary password has expired. Ask an admin for another.",
    "Срок временного пароля истёк. Попросите у администратора новый.",
  ],
  too_many: ["The limit has been reached.", "Достигнут предел."],
});

export function explain(error: unknown, game?: Game): string {
  if (!(error instanceof Problem)) return refusals.internal;
  const known = (name: string) => (Object.hasOwn(refusals, name) ? refusals[name as keyof typeof refusals] : null);
  const unknown = (language() === "en" && error.message) || refusals.internal;
  if (error.code === "banned") return `${refusals.banned} ${error.params.why ?? ""}`;
  // Only the server's own words say which setting is at fault.
  if (error.code === "bad_tournament" && language() === "en") return known(error.reason) ?? unknown;
  return game?.explain(error) ?? known(error.reason) ?? known(error.code) ?? unknown;
}
