//! A page that shows one link, as text and as a QR code: a person's private link, or the call's.

use photofinish_protocol::{CallLink, JoinKey, View};
use qrcode::{EcLevel, QrCode};
use ratatui::{
    layout::Rect,
    style::{Color, Style},
};
use url::Url;

use super::link_reach::{self, Reach};
use crate::{
    text::{Lang, texts},
    tui::{
        Canvas,
        hint::Hint,
        layout::{indent, take_last_rows, take_row, width, wrap},
        palette::{ACCENT, FAINT, PLAIN, STRONG, WARNING},
    },
};

/// Light modules around the code. Four is the standard's, and two are enough for a phone.
const MARGINS: [u16; 3] = [4, 3, 2];
const NARROWEST_TEXT: u16 = 30;
/// Light modules are the ones drawn, so that the code is right on a dark ground with no colour.
const LIGHT_ON_DARK: Style = PLAIN.fg(Color::Indexed(231)).bg(Color::Indexed(16));

texts! {
    private_link_title() "Your private link", "Votre lien privé";
    private_link_explained()
        "Scan or open it on your other device, which then takes your place here. It works once. \
         Give it to nobody else.",
        "Scannez-le ou ouvrez-le sur votre autre appareil, qui prendra votre place ici. Il ne sert \
         qu’une fois. Ne le donnez à personne.";
    call_title() "Your call", "Votre appel";
    call_is_on(host) "It is on {host}", "Il est sur {host}";
    call_line(host, link) "Call on {host}: {link}", "Appel sur {host} : {link}";
    call_in_menu() "the link is in the menu (m)", "le lien est dans le menu (m)";
    enlarge_for_code()
        "Enlarge the window for a QR code.", "Agrandissez la fenêtre pour un code QR.";
}

pub fn call_of(view: &View) -> Option<&CallLink> {
    view.members_only.as_ref()?.call.as_ref()
}

fn host_of(call: &CallLink) -> String {
    Url::parse(call.as_str())
        .ok()
        .and_then(|url| url.host_str().map(Into::into))
        .unwrap_or_default()
}

/// One line about the room's call. Neither the link nor its host is ever cut short.
pub fn call_line(view: &View, columns: u16, lang: Lang) -> Option<String> {
    let call = call_of(view)?;
    let whole =
        [call.as_str(), &lang.call_in_menu()].map(|link| lang.call_line(host_of(call), link));
    let fitting = whole.into_iter().find(|line| width(line) <= columns);
    Some(fitting.unwrap_or_else(|| lang.group(lang.call_title(), lang.call_in_menu())))
}

#[derive(Debug)]
pub struct LinkPage {
    paragraphs: Vec<(String, Style)>,
    link: String,
    /// The code's rows of modules, true where dark.
    modules: Vec<Vec<bool>>,
}

impl LinkPage {
    pub fn private(room_link: &str, key: &JoinKey, lang: Lang) -> Self {
        let mut paragraphs =
            vec![(lang.private_link_title(), ACCENT), (lang.private_link_explained(), PLAIN)];
        if link_reach::of(room_link) == Reach::ThisMachine {
            paragraphs.push((lang.local_link(), WARNING));
        }
        Self::new(paragraphs, format!("{room_link}#me={}", key.as_str()))
    }

    pub fn call(call: &CallLink, lang: Lang) -> Self {
        let paragraphs =
            vec![(lang.call_title(), ACCENT), (lang.call_is_on(host_of(call)), STRONG)];
        Self::new(paragraphs, call.as_str().into())
    }

    fn new(paragraphs: Vec<(String, Style)>, link: String) -> Self {
        let rows = |code: QrCode| {
            let dark = Vec::from_iter(code.to_colors().iter().map(|it| it.select(true, false)));
            dark.chunks(code.width()).map(Vec::from).collect()
        };
        let modules = QrCode::with_error_correction_level(&link, EcLevel::L).map(rows);
        Self { paragraphs, link, modules: modules.unwrap_or_default() }
    }

    pub fn draw(&self, canvas: &mut Canvas) {
        let (lang, mut page) = (canvas.lang, canvas.centred(120, 40));
        // The link has whole lines to itself, so that it can be selected.
        let link_rows = wrap(&self.link, page.width).len() as u16;
        canvas.paragraph(take_last_rows(&mut page, link_rows), &self.link, STRONG);
        let code_columns = self.draw_code(canvas, page);
        let mut text = indent(page, code_columns.map_or(0, |columns| columns + 2));
        let missing = code_columns.is_none().then(|| (lang.enlarge_for_code(), FAINT));
        for (paragraph, style) in self.paragraphs.iter().chain(&missing) {
            take_row(&mut text);
            text = canvas.paragraph(text, paragraph, *style);
        }
        take_row(&mut text);
        canvas.hints(text, [Hint::escape(lang, lang.close())]);
        canvas.clear_buttons();
    }

    /// Draws two modules to a cell. Returns the columns used, or `None` if the code does not fit.
    fn draw_code(&self, canvas: &mut Canvas, area: Rect) -> Option<u16> {
        let side_with = |margin: u16| self.modules.len() as u16 + 2 * margin;
        let fits =
            |side: u16| side.div_ceil(2) <= area.height && side + 2 + NARROWEST_TEXT <= area.width;
        let margin =
            MARGINS.into_iter().find(|&it| fits(side_with(it)) && !self.modules.is_empty())?;
        let (side, margin) = (side_with(margin), usize::from(margin));
        let is_dark = |x: usize, y: usize| {
            let module = || self.modules.get(y.checked_sub(margin)?)?.get(x.checked_sub(margin)?);
            module() == Some(&true)
        };
        canvas.fill(Rect { width: side, height: side.div_ceil(2), ..area }, |x, row| {
            let symbol = match (is_dark(x, 2 * row), is_dark(x, 2 * row + 1)) {
                (false, false) => '█',
                (false, true) => '▀',
                (true, false) => '▄',
                (true, true) => ' ',
            };
            (symbol, LIGHT_ON_DARK)
        });
        Some(side)
    }
}
