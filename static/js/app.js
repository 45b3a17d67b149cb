// The server draws everything. These modules keep it live, and keep what is typed.
import "./morph.js";
import "./requests.js";
import "./countdown.js";
import "./dialog.js";
import "./type-ahead.js";
import "./dialog-drafts.js";
import "./refusals.js";
import "./confirming.js";
import "./fields.js";
import "./focus.js";
import "./textareas.js";
import "./composer.js";
import "./unread.js";
import "./waiting.js";
import "./stream.js";
import "./touches.js";
import "./selection.js";
import "./shortcuts.js";
import "./offline.js";
import { restoreDrafts } from "./drafts.js";

restoreDrafts();
