mod anchors;
mod directives;
mod formula;
mod languages;
mod links;
mod marks;
mod render;
mod stream;
