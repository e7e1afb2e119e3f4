mod formula;
mod render;
mod stream;
