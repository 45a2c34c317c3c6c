//! Parsing, painting and resizing maps.

use crate::common::seeded_config;
use freewheel::grid::{Cell, Map};
use proptest::prelude::*;
use proptest::sample::{Index, select};

const TEXT_VARIANTS: [&str; 15] = [
    "sff/fhx/ffg",
    "S..\r\n.H#\r\n..G\r\n",
    "\n\n    S..\n\t.HX\n\n    ..G\n\n",
    "\u{feff}S . .\n. H X\n. . G",
    "S,.,.\n.,H,X\n.,.,G,",
    "S; .; .\r.; H; X\r.; .; G",
    "S\t.\t.\n.\tH\tX\n.\t.\tG",
    "| S | . | . |\n| . | H | X |\n| . | . | G |",
    r#"["SFF", "FHX", "FFG"]"#,
    "[\n  'SFF',\n  'FHX',\n  'FFG',\n]",
    "[“SFF”, “FHX”, “FFG”]",
    r#"[["S","F","F"],["F","H","X"],["F","F","G"]]"#,
    "\"S\",\".\",\".\"\n\".\",\"H\",\"X\"\n\".\",\".\",\"G\"",
    "SFF, FHX, FFG",
    " SFF FHX FFG\n",
];

const PYTHON_VARIANTS: [&str; 12] = [
    r#"desc=["SFF","FHX","FFG"]"#,
    r#"desc = np.asarray(["SFF", "FHX", "FFG"], dtype="c")"#,
    "[[b'S' b'F' b'F']\n [b'F' b'H' b'X']\n [b'F' b'F' b'G']]",
    "[[b'S' b'F'\n  b'F']\n [b'F' b'H'\n  b'X']\n [b'F' b'F'\n  b'G']]",
    "array([[b'S', b'F', b'F'],\n       [b'F', b'H', b'X'],\n       [b'F', b'F', b'G']], dtype='|S1')",
    "[['S' 'F' 'F']\r\n ['F' 'H' 'X']\r\n ['F' 'F' 'G']]",
    "['SFF' 'FHX' 'FFG']",
    r#"[b"SFF", b"FHX", b"FFG"]"#,
    r#""3x3": ["SFF", "FHX", "FFG"],"#,
    r#"desc = ("SFF", "FHX", "FFG")"#,
    r#"const map = ["SFF", "FHX", "FFG"];"#,
    r#"lake = "SFF\nFHX\nFFG""#,
];

fn get_parse_error(text: &str) -> String {
    Map::parse(text).unwrap_err().to_string()
}

#[test]
fn input_variants_parse_to_the_canonical_map() {
    for text in TEXT_VARIANTS.into_iter().chain(PYTHON_VARIANTS) {
        assert_eq!(
            Map::parse(text).map(|map| map.text()).as_deref(),
            Ok("S../.HX/..G"),
            "{text:?}"
        );
    }
    assert_eq!(Map::parse("S…G").unwrap().text(), "S...G");
    assert_eq!(Map::parse(r#"["S", "G"]"#).unwrap().text(), "S/G");
}

#[test]
fn parse_errors_give_row_and_column() {
    for (text, expected) in [
        ("S../.?G", "\"?\" at row 2, column 2"),
        ("S..\n\n.G", "ragged at row 2, column 3: it has 2 cells and row 1 has 3"),
        ("S.S", "a second S at row 1, column 3"),
        ("S,,G", "an empty cell at row 1, column 2"),
        ("S\t\tG", "an empty cell at row 1, column 2"),
        ("SF FF\nFH FG", "a gap at row 1, column 3"),
        ("SFFF FHG", "ragged at row 2, column 4"),
        ("[[b'S' b'F' ... b'F']\n [b'F' b'F' ... b'G']]", "shortened to ... by NumPy"),
        ("SF=FG", "\"=\" at row 1, column 3"),
        (" \n", "at least one cell"),
    ] {
        assert!(get_parse_error(text).contains(expected), "{}", get_parse_error(text));
    }
}

#[test]
fn oversized_map_error_gives_the_limit_and_the_excess() {
    assert!(Map::parse(&vec![".".repeat(512); 512].join("/")).is_ok());
    for (text, received) in [
        (".".repeat(513), "more than 512 columns"),
        ("./".repeat(513), "more than 512 rows"),
        (". ".repeat(513), "a line of more than 512 items"),
        (" ".repeat(3_000_000), "3000000 bytes of text"),
    ] {
        let expected =
            format!("map must have at most 512 rows and 512 columns; received {received}");
        assert_eq!(get_parse_error(&text), expected);
    }
}

fn paint_map(text: &str, from: usize, to: usize, letter: &str) -> freewheel::Result<String> {
    let mut map = Map::parse(text)?;
    map.paint(from, to, letter).map(|()| map.text())
}

#[test]
fn paint_fills_a_line_and_keeps_one_start() {
    for (from, to, letter, expected) in [
        (0, 4, "X", "XXSXX/...../....G"),
        (14, 0, "h", "H.S../.HH../...HH"),
        (6, 6, "G", "..S../.G.../....G"),
        (0, 14, "S", "...../...../....S"),
    ] {
        assert_eq!(paint_map("..S../...../....G", from, to, letter).unwrap(), expected);
    }
    assert_eq!(paint_map("S.G", 0, 3, "X").unwrap_err().field(), "to");
    let error = paint_map("S.G", 0, 1, "XX").unwrap_err();
    assert_eq!(error.field(), "letter");
    assert!(error.reason().ends_with(r#"received "XX""#), "{error}");
}

#[test]
fn resizing_keeps_the_start_and_a_goal() {
    let resize =
        |text, rows, columns| Map::parse(text)?.resized(rows, columns).map(|map| map.text());
    assert_eq!(resize("...G/.X../S...", 2, 3).unwrap(), "..G/SX.");
    assert_eq!(resize("SG", 2, 3).unwrap(), "SG./...");
    assert_eq!(resize("G.S.G", 1, 2).unwrap(), "GS");
    assert_eq!(resize("XXSG", 1, 2).unwrap(), "GS");
    assert_eq!(resize("SG", 1, 1).unwrap_err().field(), "rows and columns");
    assert_eq!(resize("SG", 1, 513).unwrap_err().field(), "columns");
}

proptest! {
    #![proptest_config(seeded_config(10_000))]

    /// With a large `PROPTEST_CASES`, this is a fuzz test.
    #[test]
    fn corrupted_text_gives_an_error_or_a_map_with_all_its_cells(
        sample in select([&TEXT_VARIANTS[..], &PYTHON_VARIANTS].concat()),
        edits in prop::collection::vec(
            (any::<Index>(), 0..3_usize, "[SsGgHXFf.#/\n\r\t ,;|\"'\\[\\]()=b…“é\u{a0}9😀]{0,2}"),
            1..4,
        ),
    ) {
        let mut characters: Vec<char> = sample.chars().collect();
        for (index, removed_count, inserted) in edits {
            let start = index.index(characters.len() + 1);
            characters.splice(start..characters.len().min(start + removed_count), inserted.chars());
        }
        let text = String::from_iter(characters);
        let Ok(map) = Map::parse(&text) else { return Ok(()) };
        prop_assert_eq!(&Map::parse(&map.text()).unwrap(), &map);

        // Surrounding code can contain cell symbols, so with code the cells need only be a substring.
        let normalized = text.to_uppercase().replace('…', "...").replace('F', ".").replace('#', "X");
        let symbols: String = normalized.chars().filter(|&symbol| "SGHX.".contains(symbol)).collect();
        let cells = map.text().replace('/', "");
        let has_code = text.contains(['=', '(', ':']);
        prop_assert!(if has_code { symbols.contains(&cells) } else { symbols == cells }, "{text:?}");
    }

    #[test]
    fn resizing_to_two_or_more_cells_keeps_the_start_and_a_goal(
        cells in "[.XHG]{14}",
        start in 0..15_usize,
        (rows, columns) in (1..5_usize, 2..7_usize),
    ) {
        let cells = format!("{}S{}", &cells[..start], &cells[start..]);
        let map = Map::parse(&[&cells[..5], &cells[5..10], &cells[10..]].join("/")).unwrap();
        let resized = map.resized(rows, columns).unwrap();
        prop_assert_eq!((resized.height(), resized.width), (rows, columns));
        prop_assert_eq!(resized.cells[resized.start.unwrap()], Cell::Floor);
        prop_assert_eq!(resized.cells.contains(&Cell::Goal), cells.contains('G'));
    }
}
