export const PAGE = `<!doctype html>
<html lang="en">
<meta charset="utf-8">
<meta name="viewport" content="width=device-width, initial-scale=1">
<title>adduce</title>
<link rel="stylesheet" href="page.css">
<script type="module" src="page.js"></script>
<main>
  <h1>adduce</h1>
  <p class="note">Checks a claim against your file, and shows the evidence. The server keeps neither.</p>
  <form id="form">
    <label id="drop">Drop a file here, or choose one
      <span class="note">A table (CSV, TSV, xlsx, HTML, Markdown, JSON, JSONL, Parquet) or a plain text document</span>
      <input id="file" type="file" required>
    </label>
    <div class="fields">
      <label>Read it as
        <select id="as"><option value="table">a table</option><option value="document">a document</option></select>
      </label>
      <label>Sheet, if it has several <input id="sheet"></label>
      <label id="token-field" hidden>Token <input id="token" type="password" autocomplete="off"></label>
    </div>
    <div class="fields">
      <label class="wide">Claim <input id="claim" required placeholder="Lisbon has more staff than Oslo."></label>
      <button id="verify">Verify</button>
    </div>
  </form>
  <section id="result" aria-live="polite"></section>
</main>
</html>
`;
