//! What the screens show, and what keys and clicks do on them. `test_app` is the harness.

mod challenges;
mod dr_shark;
mod even_out;
mod face_up;
mod fit;
mod history;
mod host_and_chat;
mod news;
mod people;
mod photo_finish;
mod replays;
mod results;
mod room;
mod seats;
mod solo;
mod start_form;
mod stray_inputs;
mod test_app;
mod test_app_dr_shark;
mod together;
mod variants;
