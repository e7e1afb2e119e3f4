mod render;
mod stream;
