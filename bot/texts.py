"""The bot's fixed sentences, as markup (see `bot.markup`). Labels stand beside their layout, in `bot.views`."""

from bot.markup import FENCE
from engine.analysis import MAX_REVIEW_LENGTH
from engine.files.limits import MAX_FILE_BYTES, MAX_REVIEWS, MEGABYTE
from storage import users
from storage.collections import MAX_COLLECTIONS
from storage.reviews import KEPT_DAYS

INTRODUCTION = f"""\
把日文評論<b>轉傳或貼上</b>給我，我會找出每個評價，依上下文翻成中文，負評排在最前面。

例如傳來：
{FENCE}部屋は綺麗ではない。夜景が綺麗。{FENCE}

我會回覆：
👎 房間：不乾淨
　{FENCE}部屋は<b>綺麗</b>ではない{FENCE}
👍 夜景：漂亮
　{FENCE}夜景が<b>綺麗</b>{FENCE}

翻錯了？點那個詞，再選正確的翻譯。我只翻譯評價，不翻譯整句，也讀不了截圖或連結。"""
PRIVATE_HELP = "評論很多時，可以建立評論集，或直接傳 TXT、CSV、TSV、XLSX 檔給我。"
GROUP_HELP = "在群組裡，請用 /translate 回覆一則評論，或用評論回覆我的訊息。"

PRIVACY = f"""\
<b>會保存什麼、為什麼</b>
・你的 Telegram 數字 ID 和設定：用來記得哪些資料是你的。
・你傳來的評論、我的答案，以及評論集和檔案的名稱：讓按鈕和摘要能用。
・你的修正和確認，連同那一句日文：由管理員審核，核准後用來改進翻譯。匯出時只用代號，不含你的 ID。

<b>不會保存</b>
你的名字、使用者名稱，以及訊息是從哪裡轉傳的。

<b>保存多久</b>
沒有投票、也不在評論集裡的評論，{KEPT_DAYS} 天後自動刪除。其餘保存到你刪除為止。

<b>誰看得到</b>
評論集只有你看得到。你輸入的翻譯，在核准並學習之前，只有你和管理員看得到。

用 /forget 可以刪除你的所有資料。管理員先前匯出或備份的檔案不受影響。"""
ASK_FORGET = "要刪除你的所有評論、評論集、投票和設定嗎？機器人只從你這裡學到的內容也會一併刪除。<b>刪除後無法復原。</b>"
FORGOTTEN = "你的資料已全部刪除。"
CANCELLED = "已取消。"
NOTHING_TO_CANCEL = "目前沒有可以取消的操作。"
STILL_COLLECTING = f"{NOTHING_TO_CANCEL}要結束收集評論，請用 /done。"
SCRIPT_CHOSEN = {True: "已改用簡體中文。用 /traditional 可以改回來。", False: "已改用繁體中文。"}
YOUR_ID = "你的 ID：<code>{id}</code>"

NO_TEXT = "我只能讀文字，讀不了圖片或連結。請長按評論、選取並複製它的文字，再貼到這裡。"
NOT_JAPANESE = "這看起來不是日文評論。請轉傳或貼上日文原文；範例請看 /help。"
EDIT_IGNORED = "這則訊息不是評論，編輯它不會有作用。要更改的話，請重新操作一次。"
TOO_LONG = f"一則評論最多 {MAX_REVIEW_LENGTH:,} 字，請分開傳。"
UNKNOWN_COMMAND = "沒有這個指令。可用的指令請看 /help。"
PRIVATE_ONLY = "這個功能只能在私訊裡使用。"
ADMINS_ONLY = "只有管理員能在私訊裡使用這個功能。"
NOT_ALLOWED = "這是私人機器人。如需使用，請把你的 ID（{id}）告訴管理員。"
BLOCKED = "管理員已停用你的帳號。你仍然可以用 /forget 刪除自己的資料。"
STALE_BUTTON = "這個按鈕已經失效。"
EXPIRED = f"這則評論已過期（保存 {KEPT_DAYS} 天）或已刪除，請重新傳一次。"
SET_ASIDE = "抱歉，這則訊息試了幾次都處理失敗，已經略過。請稍後再傳一次。"
FLOOD = (
    "你已有 {cap} 則在排隊，達到上限。<b>從這一則{which}起，之後傳的都沒有收下。</b>"
    "請等前面的都回覆完，再從這一則重新傳。"
)
STORAGE_FULL = (
    f"超過每人的保存上限（{users.MAX_REVIEWS:,} 則或 {users.MAX_CHARACTERS:,} 字），所以沒有收下。"
    "請用 /collections 刪除不要的評論集，或用 /forget 全部清除。"
)
VOTES_FULL = f"你的投票已達 {users.MAX_VOTES:,} 票的上限，這一票沒有儲存。"

SAVED = "已儲存，謝謝！"
SAVED_VOTE = "已儲存：{word} → {answer}"
REPLACED = "{saved}。每個詞只能投一票，所以你先前的「{earlier}」已被取代。"
WITHDRAWN = "已收回你對 {word} 的投票。"
ASK_TRANSLATION = "「{word}」在這裡該怎麼翻？請輸入中文，或用 /cancel 取消。"
ASK_BARE_TRANSLATION = (
    "「{word}」<b>這個詞本身</b>是什麼意思？句子裡的否定、程度和語氣，我會自己加上："
    "例如輸入「{bare}」，這一句就會顯示「{phrase}」。請輸入中文，或用 /cancel 取消。"
)
OPPOSITE = "「{typed}」和這個詞本身的意思相反，所以沒有儲存。\n"
BAD_TRANSLATION = "請輸入一行、{longest} 字以內的中文（不能有網址），或用 /cancel 取消。"
ASK_MISSED = "漏了哪個詞？請從評論裡複製那個日文詞貼上，或用 /cancel 取消。"
ASK_MISSED_TRANSLATION = "「{word}」在這裡是什麼意思？請輸入中文，或用 /cancel 取消。"
MISSED_NOT_FOUND = "評論裡找不到這個詞。請照原文複製（{longest} 字以內），或用 /cancel 取消。"
MISSED_ALREADY_FOUND = "這個詞已經列出來了，請點它的按鈕來修正。"
NO_EXPLANATION = "模型已經更新，無法說明當時的答案。請重新傳一次這則評論。"

ASK_NAME = "評論集要叫什麼名字？例如飯店的名稱。用 /cancel 可以取消。"
NAME_DROPPED = "沒有收到名稱，所以沒有建立評論集。要建立的話，請用 /new 加上名稱。"
BAD_NAME = "名稱請寫成一行、{longest} 字以內，或用 /cancel 取消。"
COLLECTING = "接下來傳的評論和檔案都會加入「{name}」（目前 {size:,} 則）。傳完後用 /done 看摘要。"
NOT_COLLECTING = "目前沒有在收集評論。用 /new 建立評論集，或用 /collections 看現有的。"
NO_COLLECTIONS = "你還沒有評論集。用 /new 加上名稱來建立，例如：/new 東京車站飯店"
NO_SUCH_COLLECTION = "找不到這個評論集，可能已經刪除了。"
NO_SUCH_NAME = "沒有叫「{name}」的評論集。用 /collections 看現有的。"
TOO_MANY_COLLECTIONS = f"每人最多 {MAX_COLLECTIONS} 個評論集。請先用 /collections 刪除不要的。"
ASK_DELETE = "要刪除「{name}」和其中的 {size:,} 則評論嗎？刪除後無法復原。"
DELETED = "已刪除「{name}」。"
NEED_TWO = "至少要有兩個評論集才能比較。用 /new 加上名稱來建立。"

FILE_TOO_LARGE = (
    f"檔案太大了。每個檔案最多 {MAX_FILE_BYTES // MEGABYTE} MB、{MAX_REVIEWS:,} 則評論"
    f"（每則最多 {MAX_REVIEW_LENGTH:,} 字），請分成幾個檔案，或刪掉用不到的欄位。"
)
FILE_UNREADABLE = "讀不了這個檔案。請存成沒有密碼的 XLSX，或 UTF-8、UTF-16、Shift_JIS 編碼的 TXT、CSV、TSV。"
FILE_BAD_LINE = "檔案第 {line:,} 行的格式有誤（例如引號沒有成對），請修正後再傳。"
FILE_EMPTY = "檔案裡找不到日文評論。"
FILE_GONE = "無法從 Telegram 下載這個檔案，請再傳一次。"
FILE_DONE_ALREADY = "這個檔案已經處理過了。"
ASK_COLUMN = "評論在哪一欄？"
ASK_HEADER = "第一列是標題還是評論？"
COLUMN_CHOSEN = "評論欄：{column}"
PROGRESS = "⏳ 分析中：{done:,} / {total:,} 則"
PROGRESS_DONE = "分析完成：{total:,} / {total:,} 則"
SHEET_CAPTION = "每個評價一列，未解讀的句子在最後一欄。可以用 Excel 開啟。"

ADMIN_SET_ASIDE = "⚠️ 第 {number} 號訊息多次處理失敗，已略過並通知傳送者。原因請看日誌。"
ADMIN_DISK_FULL = "⚠️ 無法寫入資料：磁碟已滿，或資料庫被其他程式鎖住。排除後機器人會自動繼續，資料不會遺失。"
EXPORT_USAGE = (
    "用法：/export [jsonl 或 csv] [pending、reviewed、approved 或 rejected] [開始日期] [結束日期]\n"
    "例如：/export csv approved 2026-01-01 2026-01-31"
)
EXPORT_EMPTY = "沒有符合的回饋可以匯出。"
BLOCK_USAGE = "用法：/block 加上使用者的數字 ID，或匯出檔裡的代號。"
CANNOT_BLOCK_ADMIN = "不能封鎖管理員。"
USER_BLOCKED = "已封鎖 {user}，他的票不再計入。用 /unblock 可以解除。"
USER_UNBLOCKED = "已解除封鎖 {user}。"
USER_NOT_BLOCKED = "{user} 本來就沒有被封鎖。"
NOBODY_BLOCKED = "目前沒有封鎖任何人。"
VOTES_CHANGED = "這一項的票或決定已經變動，請再看一次。"
LEARN_USAGE = "用法：/learn 從已核准的修正學習；/learn undo 復原上一次學習。"
NOTHING_TO_LEARN = "沒有新的已核准修正可以學習。"
NOTHING_TO_UNDO = "沒有可以復原的學習紀錄。"
UNDONE = "已復原上一次學習。"
