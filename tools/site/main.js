// The static site's page: that of `jiuqi serve`, with its back end in the browser.
import { removeEmptyBoard } from "./connect.js";
import "../web/main.js";
import { addBookButton } from "./book.js";

removeEmptyBoard();
addBookButton();
