<h1>Lectern</h1>
