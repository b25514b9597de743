// The words that only the static site has, and those that it puts otherwise: [English, Chinese].

export const SITE_STRINGS = {
  savedAt: ["Kept in this browser", "保存在本浏览器中"],
  keptAs: ["The earlier, unfinished game is kept too.", "之前未下完的对局也已保留。"],
  starting: ["Starting the engine…", "正在启动引擎…"],
  notKept: [
    "This browser is not keeping your work: its storage is full or switched off. Download it before you leave.",
    "浏览器未能保存你的内容：存储空间已满或已被禁用。离开前请先下载。",
  ],
  cannotStart: [
    "The engine has stopped or could not start. Reload the page. It needs Chrome 103, Firefox 113 or Safari 16.4.",
    "引擎已停止或无法启动，请重新加载页面。需要 Chrome 103、Firefox 113 或 Safari 16.4 及以上版本。",
  ],
  otherVersion: [
    "Another version of this page is open in another tab. Reload to go on here.",
    "另一个标签页打开了本页的其他版本。重新加载即可在此继续。",
  ],
  reload: ["Reload", "重新加载"],
  ownBook: ["Book", "开局库"],
  bookInUse: ["The engine and the explorer use", "引擎和开局浏览所用的开局库"],
  defaultBook: ["The default book", "默认开局库"],
  anotherBook: ["Another book (a .book file)", "其他开局库（.book 文件）"],
  bookPauses: [
    "The book is kept in this browser. Changing it pauses the game.",
    "开局库保存在本浏览器中。更换开局库会暂停对局。",
  ],
};
