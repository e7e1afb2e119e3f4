mod anchors;
mod directives;
mod formula;
mod languages;
mod marks;
mod render;
mod stream;
