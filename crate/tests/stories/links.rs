//! A link is found wherever it stands, and however it was escaped or wrapped.

use crate::desk::{BEST, CHALLENGE, attempt, link, pack};
use percent_encoding::{NON_ALPHANUMERIC, utf8_percent_encode};
use proptest::prelude::*;
use swimscope::hand_in;
use swimscope::hand_in::{File, HandIn, Work};
use swimscope::lesson::link::unpack;

fn encoded(text: &str) -> String {
    utf8_percent_encode(text, NON_ALPHANUMERIC).to_string()
}

fn wrapped(text: &str, width: usize, gap: &str) -> String {
    Vec::from_iter(text.as_bytes().chunks(width).map(|it| str::from_utf8(it).unwrap())).join(gap)
}

/// What editors, platforms and mail filters make of a link.
fn disguises(link: &str) -> Vec<String> {
    let redirect =
        |to: &str| format!("https://mail.example/?url={}&source=mail&data=05", encoded(to));
    let fragment = &link[link.find('#').unwrap()..];
    vec![
        link.into(),
        fragment.into(),
        format!("file:///C:/my%20course/课程.html{fragment}"),
        format!("example.org/{fragment}"),
        format!("<{link}>"),
        format!("{link}."),
        format!("（{link}）。"),
        format!("**{link}**"),
        format!("[{}…]({link})", &link[..30]),
        link.replace('&', "&amp;"),
        link.replace('&', "&amp;amp;"),
        link.replace('&', "&#38;").replace('=', "&#x3D;"),
        link.replace('#', "%23"),
        link.replace('&', "%26").replace('=', "%3D"),
        redirect(link),
        redirect(&redirect(link)).replace('&', "&amp;"),
        format!("https://filter.example/v3/__{}__;Iw!!AbC$", link.replace('#', "*")),
        format!(
            "https://filter.example/v2/url?u={}&d=Dw",
            encoded(link).replace("%2F", "_").replace('%', "-")
        ),
    ]
}

fn found_in(name: &str, text: &str) -> Work {
    let file = File { path: name.into(), bytes: Ok(text.into()) };
    hand_in::in_folder([file]).remove(0).work
}

#[test]
fn a_disguised_link_opens_alone_and_in_a_note() {
    // Each length of the packed run leaves another remainder of base64.
    for last in ["until 3", "until 8", "reach 4", "drop ping-req A->C"] {
        let saved = attempt(CHALLENGE, &["drop ping A->B", "until 2", last]);
        for disguise in disguises(&link(&saved)) {
            assert_eq!(unpack(&disguise), Ok(saved.clone()), "{disguise}");
            let note = format!("Hello,\nmy solution is {disguise}\nThanks\nAda");
            assert_eq!(found_in("ada.txt", &note), Work::File(saved.clone()), "{note}");
        }
    }
}

#[test]
fn a_link_is_found_in_a_mail_in_any_encoding_and_so_is_an_attached_run() {
    use base64::prelude::{BASE64_STANDARD, Engine};
    let saved = attempt(CHALLENGE, &BEST);
    let body =
        format!("老师好 {}\r\n> https://example.org/#source={}", link(&saved), pack(CHALLENGE));
    let printable = quoted_printable::encode_to_str(&body);
    assert_eq!(unpack(&quoted_printable::encode_to_str(link(&saved))), Ok(saved.clone()));
    for (kind, encoding, content) in [
        ("text/plain; charset=utf-8", "quoted-printable", printable),
        ("text/html; charset=utf-8", "base64", BASE64_STANDARD.encode(&body)),
        ("application/octet-stream; name=run.toml", "base64", BASE64_STANDARD.encode(&saved)),
    ] {
        let mail = format!(
            "From: ada@example.org\r\nContent-Type: multipart/mixed; boundary=b\r\n\r\n--b\r\n\
             Content-Type: {kind}\r\nContent-Transfer-Encoding: {encoding}\r\n\r\n{content}\r\n--b--\r\n"
        );
        assert_eq!(found_in("ada.eml", &mail), Work::File(saved.clone()), "{mail}");
    }
}

#[test]
fn a_link_is_rejoined_at_any_width_and_takes_no_line_of_the_next_student() {
    let saved = attempt(CHALLENGE, &BEST);
    let hand_in = |name: &str, work| HandIn { name: name.into(), work };
    for width in 20..100 {
        for gap in ["\n", "\r\n", "\n> ", " \n  "] {
            let link = wrapped(&link(&saved), width, gap);
            assert_eq!(unpack(&link), Ok(saved.clone()));
            let list = format!("ada {link}\nbob\ncy {link}\n");
            let solved = Work::File(saved.clone());
            let expected = [
                hand_in("ada", solved.clone()),
                hand_in("bob", Work::Missing),
                hand_in("cy", solved),
            ];
            assert_eq!(hand_in::in_file("list.txt", list.as_bytes()), expected, "{list}");
        }
    }
}

proptest! {
    #![proptest_config(ProptestConfig {
        rng_seed: prop::test_runner::RngSeed::Fixed(1),
        failure_persistence: None,
        ..ProptestConfig::default()
    })]

    #[test]
    fn whatever_a_student_types_into_a_form_changes_no_other_row(
        typed in "(ada|[,;\t|\"\n\r=#% 明]|&quot;|&#10;|lang=3D|=0A|https://x\\.org/|\0|run=|LINK){0,12}",
        delimiter in prop::sample::select(vec![b',', b';', b'\t']),
    ) {
        let (right, wrong) = (attempt(CHALLENGE, &BEST), attempt(CHALLENGE, &[]));
        let mut table = csv::WriterBuilder::new().delimiter(delimiter).from_writer(Vec::new());
        let typed = typed.replace("LINK", &link(&wrong));
        for row in [["Name", "Link"], ["eve", &typed], ["ada", &link(&right)], ["bob", ""]] {
            table.write_record(row).unwrap();
        }
        let found = hand_in::in_file("form.csv", &table.into_inner().unwrap());
        prop_assert_eq!(Vec::from_iter(found.iter().map(|it| &it.name)), ["eve", "ada", "bob"]);
        prop_assert_eq!([&found[1].work, &found[2].work], [&Work::File(right), &Work::Missing]);
    }
}
