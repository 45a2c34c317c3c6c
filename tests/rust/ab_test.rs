//! Parsing of A/B test counts from typed fields and pasted tables.

use crate::common::seeded_config;
use freewheel::Run;
use freewheel::bandit::{
    Bandit, BanditSettings, ColumnRole, ParsedForm, PasteError, PasteOutcome, PastedTest, RowState,
    TableChoices, TableQuestion, TestField, TestForm, TestRow, paste_into_form, read_form,
    read_test, split_test,
};
use proptest::prelude::*;
use proptest::sample::select;

fn create_row(views: &str, clicks: &str) -> TestRow {
    TestRow { name: None, views: views.into(), clicks: clicks.into() }
}

#[test]
fn counts_accept_common_thousands_separators() {
    for views in [
        "20000",
        "20,000",
        "20.000",
        "20'000",
        "20’000",
        " 20 000 ",
        "20\u{a0}000",
        "20\u{202f}000",
        "20\u{2009}000",
        "20,000.00",
        "20.000,00",
        "20 000,0",
        "20000.0",
    ] {
        assert_eq!(
            read_test(&[create_row(views, "1,000")]).counts,
            [[1000.0, 20_000.0]],
            "{views}"
        );
    }
    assert_eq!(read_test(&[create_row("1,000,000,000", "0")]).counts, [[0.0, 1e9]]);
}

#[test]
fn incomplete_or_invalid_row_has_zero_counts_and_a_message() {
    use RowState::{Incomplete, Refused};
    use TestField::{Clicks, Views};
    for (views, clicks, state, field, cause) in [
        ("", "5", Incomplete, Views, "views"),
        ("100", " ", Incomplete, Clicks, "clicks"),
        ("0", "0", Refused, Views, "0 views"),
        ("10", "11", Refused, Clicks, "more clicks (11) than views (10)"),
        ("1,000,000,001", "", Refused, Views, "a billion"),
        ("100", "1,5", Refused, Clicks, "Is “1,5” a decimal"),
        ("100", "12.34", Refused, Clicks, "a decimal"),
        ("100", "1,00", Refused, Clicks, "a decimal"),
        ("100", "1,", Refused, Clicks, "a decimal"),
        ("100", "0.050", Refused, Clicks, "a decimal"),
        ("1,234.567", "1", Refused, Views, "a decimal"),
        ("1 234,567", "1", Refused, Views, "a decimal"),
        ("1000,000", "1", Refused, Views, "a decimal"),
        ("100", "5%", Refused, Clicks, "How many clicks"),
        ("100", "-5", Refused, Clicks, "negative"),
        ("20k", "5", Refused, Views, "in digits"),
        ("100 5", "5", Refused, Views, "one number"),
    ] {
        let parsed = read_test(&[create_row(views, clicks)]);
        let actual = &parsed.rows[0];
        assert_eq!((parsed.counts[0], actual.state, actual.field), ([0.0; 2], state, Some(field)));
        assert!(actual.problem.as_ref().unwrap().contains(cause), "{actual:?}");
    }
    let blank = &read_test(&[create_row("", "")]).rows[0];
    assert_eq!((blank.state, &blank.problem), (RowState::Empty, &None));
}

const EXPECTED_COUNTS: [[f64; 2]; 2] = [[1000.0, 20_000.0], [950.0, 21_000.0]];

/// Layouts of `EXPECTED_COUNTS`, each with the names and part of the note that it should give.
const TABLES: &[(&str, [&str; 2], &str)] = &[
    ("20000\t1000\n21000\t950", ["A", "B"], ""),
    ("1,000\t20,000\r\n950\t21,000\r\n", ["A", "B"], ""),
    ("20000, 1000\n21000, 950", ["A", "B"], ""),
    ("20,000 1,000\n21,000   950", ["A", "B"], ""),
    ("20000\t1000\t5.0%\n21000\t950\t4.5%", ["A", "B"], ""),
    ("B\t20000\t1000\nA\t21000\t950", ["B", "A"], ""),
    ("Click me\t20000\t1000\nView deal\t21000\t950", ["Click me", "View deal"], ""),
    ("All caps\t20000\t1000\nTotal makeover\t21000\t950", ["All caps", "Total makeover"], ""),
    ("\"A, red\",\"20,000\",\"1,000\"\n\"B\",\"21,000\",950", ["A, red", "B"], ""),
    ("Views\tClicks\n20 000\t1 000\n\n21 000\t950\n\n", ["A", "B"], ""),
    ("views  clicks\r20000  1000\r21000   950\r", ["A", "B"], ""),
    ("name,views,clicks\n\"a\tb; c\",20000,1000\nB,21000,950", ["a b; c", "B"], ""),
    (",arm,n,successes\n0,x,20000.0,1000.0\n1,y,21000.0,950.00", ["x", "y"], ""),
    ("Group,Failures,Successes\nx,19000,1000\ny,20050,950", ["x", "y"], ""),
    ("Group,Users,Not converted\nx,20000,19000\ny,21000,20050", ["x", "y"], ""),
    ("Design,Visits,Orders,Order rate\nx,20000,1000,0.05\ny,21000,950,0.045", ["x", "y"], ""),
    ("Segment,Variant,Users,Orders\nAll users,x,20000,1000\nAll users,y,21000,950", ["x", "y"], ""),
    (
        "\u{feff}Variante;Klicks;Aufrufe\r\nTür;1.000,00;20.000\r\nTor;950,00;21.000\r\nSumme;1.950;41.000",
        ["Tür", "Tor"],
        "“Summe”) is left out",
    ),
    (
        "| Variant | Views | Clicks |\n|:--|--:|--:|\n| **x** | 20000 | 1000 |\n| y | 21000 | 950 |\n| **Total** | 41000 | 1950 |",
        ["x", "y"],
        "is a total",
    ),
    (
        "Spring test, 2024\t\t\n\t\t\n\tViews\tClicks\nx\t20000\t1000\ny\t21000\t950\nSource: logs",
        ["x", "y"],
        "has no counts",
    ),
    (
        "Ad report\n\"1 May 2026 - 31 May 2026\"\nAd,Clicks,Impr.,CTR,Avg. CPC\nx,\"1,000\",\"20,000\",5.00%,0.31\ny,950,\"21,000\",4.52%,0.29\nTotal: Campaign,\"1,950\",\"41,000\",4.76%,0.30",
        ["x", "y"],
        "Skipped 2 lines",
    ),
    (
        "Variation Name,Variation ID,Unique Conversions,Visitors,Improvement\nx,8101,1000,20000,--\ny,8102,950,21000,-9.5%",
        ["x", "y"],
        "",
    ),
    (
        "Variant\tViews\tClicks\nx\t20000\t1000\ny\t21000\t950\nMean\t20500\t975\nSite (avg)\t20500\t975",
        ["x", "y"],
        "and 1 more are left out",
    ),
    (
        "converted      0     1    All\ngroup\nx          19000  1000  20000\ny          20050   950  21000\nAll        39050  1950  41000",
        ["x", "y"],
        "(“All”) is left out",
    ),
    ("clicked\tYes\tNo\nx\t1000\t19000\ny\t950\t20050", ["x", "y"], ""),
    (
        "         views  clicks\nvariant\nx        20000    1000\ny        21000     950",
        ["x", "y"],
        "has no counts",
    ),
    (
        "Day,Variant,Views,Clicks\n1,x,9000,400\n1,y,21000,950\n2,X,11000,600\n2,y,0,0\nTotal,x,20000,1000",
        ["x", "y"],
        "added up",
    ),
    ("May test\n\tx\ty\nViews\t20000\t21000\nClicks\t1000\t950", ["x", "y"], "swapped"),
    ("Clicks\t1000\t950\nViews\t20000\t21000", ["A", "B"], "swapped"),
    (
        "Variant\t1\t2\tTotal\nViews\t20000\t21000\t41000\nClicks\t1000\t950\t1950",
        ["1", "2"],
        "is a total",
    ),
];

fn split_with_defaults(text: &str) -> freewheel::Result<Option<PastedTest>> {
    split_test(text, &TableChoices::default())
}

fn get_counts(text: &str, choices: &TableChoices) -> Vec<[f64; 2]> {
    read_test(&split_test(text, choices).unwrap().unwrap().rows).counts
}

#[test]
fn known_layouts_parse_to_the_same_counts() {
    for (text, expected_names, expected_note) in TABLES {
        let pasted =
            split_with_defaults(text).unwrap_or_else(|error| panic!("{text:?}: {error}")).unwrap();
        let actual = read_test(&pasted.rows);
        assert_eq!(actual.counts, EXPECTED_COUNTS, "{text:?}");
        assert_eq!(actual.names, expected_names, "{text:?}");
        let note = pasted.note.unwrap_or_default();
        assert_eq!(note.is_empty(), expected_note.is_empty(), "{text:?}: {note}");
        assert!(note.contains(expected_note) && !pasted.single, "{text:?}: {note}");
    }
}

#[test]
fn an_ambiguous_table_is_rejected_with_its_column_or_row() {
    let daily_rows = "x,100,7\ny,103,9\n".repeat(20);
    for (text, expected) in [
        ("100\t5\n7\t90", "has the clicks: column 1 or column 2?"),
        ("100\t50\t5\n90\t40\t7", "column 1, column 2 or column 3?"),
        ("Arm\tSeen\tSold\nx\t100\t5\ny\t90\t7", "has the clicks: “Seen” or “Sold”?"),
        ("a,b\n500,120\n600,130", "“a” or “b”"),
        ("bounced\tFalse\tTrue\npage\nx\t10\t30\ny\t20\t40", "“False” or “True”"),
        ("page,0,1\nx,10,30\ny,20,40", "“0” or “1”"),
        ("Views\t500\t400\nSold\t30\t20", "has the clicks"),
        ("Clicks\tSeen\n5\t100\n7\t90", "has the views or the non-clicks: “Seen”?"),
        ("Views\tClicks\tConversions\n100\t50\t5", "has the clicks: “Clicks” or “Conversions”?"),
        (
            "Variant\tViews\tClick rate\nx\t100\t5%\ny\t100\t6%",
            "has the clicks? It must hold counts",
        ),
        ("clicks\tviews\n1\t900\t50\n2\t800\t60", "has the clicks"),
        ("Date,Views,Clicks\n1 May,500,20\n2 May,510,28", "names come from “Date”"),
        ("Campaign,Ad,Views,Clicks\nc,x,500,20\nc,y,510,28", "“Campaign” or “Ad”"),
        ("x\t100\t5\ny\t90\t7\n\t95\t6", "Row 3 has no name"),
        ("100\t5\n90\t7\n190\t12", "Row 3 equals the sum"),
        ("x\t100\t5\nnew\t170\t16\ny\t90\t7\nz\t80\t9", "Row 2 (“new”) equals the sum"),
        ("x,100,5\nx,90,7\nx,190,12\ny,50,1", "Row 3 (“x”) equals the sum"),
        (&format!("{daily_rows}x,2000,140"), "Row 41 (“x”) equals the sum"),
        (&format!("{daily_rows}both,2060,150\nboth,2000,170"), "Row 41 (“both”) equals the sum"),
        ("views,clicks\n20,500,950\n21,500,900", "Row 1: It has too many cells"),
        ("Views\tClicks\n5\t100\n6\t1", "Row 1: It has more clicks (100) than views (5)"),
        ("Views\tClicks\n100\t5\n90\t", "Row 2: The number of clicks is missing"),
        ("Views\tClicks\n100\t5%\n90\t7%", "“5%” is a percentage"),
        ("Views\tClicks\n1.23E+06\t5\n90\t7", "“1.23E+06” is not a count"),
        (
            "Views,Clicks,Misses\n100,5,95\n90,7,80",
            "Row 2: 7 clicks and 80 non-clicks do not make 90",
        ),
        ("Views,Misses\n100,101\n90,80", "Row 1: It has more non-clicks"),
        ("Name,Views,Clicks\nx,100,5\ny,90,7\n\"z,80,9\nw,70,3", "unclosed quote in row 4"),
        ("100\n\n90", "empty cell in line 2"),
        ("Views\tClicks", "no rows of counts"),
        (&"100\t5\n".repeat(11), "11 buttons, and a test has at most 10"),
        (&"100\t5\n".repeat(20_001), "too large: 20001 rows"),
        (&"1\t".repeat(101), "too large: 102 columns"),
        (&"100\t5\n".repeat(1_000_000), "too large: 6000000 bytes"),
    ] {
        let actual = split_with_defaults(text).expect_err(expected).to_string();
        assert!(actual.contains(expected), "{actual:?} does not contain {expected:?}");
    }
}

#[test]
fn choices_resolve_ambiguous_tables() {
    use ColumnRole::{Clicks, NonClicks, Unused, Views};
    let with_roles = |roles: &[_]| TableChoices { roles: roles.to_vec(), ..Default::default() };
    let crosstab = "bounced\tFalse\tTrue\nx\t1000\t19000\ny\t950\t20050";
    assert_eq!(
        get_counts(crosstab, &with_roles(&[None, Some(Clicks), Some(NonClicks)])),
        EXPECTED_COUNTS
    );
    let table_with_days = "Day,Views,Clicks\n1,20000,1000\n2,21000,950";
    assert_eq!(get_counts(table_with_days, &with_roles(&[Some(Unused)])), EXPECTED_COUNTS);
    let transposed = TableChoices { transpose: true, ..with_roles(&[Some(Views), Some(Clicks)]) };
    assert_eq!(get_counts("Seen\t20000\t21000\nSold\t1000\t950", &transposed), EXPECTED_COUNTS);

    let with_sum = "20000\t1000\n21000\t950\n41000\t1950";
    assert_eq!(
        get_counts(with_sum, &TableChoices { exclude: vec![2], ..Default::default() }),
        EXPECTED_COUNTS
    );
    assert_eq!(
        get_counts(with_sum, &TableChoices { include: vec![2], ..Default::default() })[2],
        [1950.0, 41_000.0]
    );

    for (choices, expected) in [
        (TableChoices { exclude: vec![3], ..Default::default() }, "exclude has index 3"),
        (with_roles(&[Some(Views), Some(Views)]), "roles has several columns of views"),
        (with_roles(&[None, None, None]), "roles has 3 entries"),
    ] {
        assert!(split_test(with_sum, &choices).unwrap_err().to_string().contains(expected));
    }
}

#[test]
fn single_cell_returns_none_and_single_column_is_flagged() {
    for text in [
        "",
        "950",
        "1,000\r\n",
        "1,5",
        "20 000",
        "5%",
        "\"1,000\"",
        "\t12\t",
        "950 clicks",
        "1,500 clicks",
        "n/a",
    ] {
        assert_eq!(split_with_defaults(text), Ok(None), "{text:?}");
    }
    for (text, field) in
        [("20,000\r\n21,000\r\n", None), ("Unique clicks\n20,000\n21,000", Some(TestField::Clicks))]
    {
        let pasted = split_with_defaults(text).unwrap().unwrap();
        assert_eq!(pasted.rows, [create_row("20,000", ""), create_row("21,000", "")]);
        assert_eq!((pasted.single, pasted.field), (true, field));
    }
}

fn paste_and_parse(rows: &[TestRow], row_index: usize, field: TestField, text: &str) -> ParsedForm {
    let Ok(PasteOutcome::Accepted { form }) = paste_into_form(rows, row_index, field, text) else {
        panic!("{text:?} was not accepted");
    };
    read_form(&serde_json::to_string(&form).unwrap()).unwrap()
}

#[test]
fn a_pasted_column_or_row_is_merged_by_name() {
    let blank = [TestRow::default(), TestRow::default()];
    let views = paste_and_parse(&blank, 0, TestField::Views, "old\t20,000\nnew\t21,000");
    let clicks = paste_and_parse(&views.rows, 0, TestField::Clicks, "new\t950\nold\t1,000");
    assert_eq!(clicks.test.names, ["old", "new"]);
    assert_eq!(clicks.test.counts, EXPECTED_COUNTS);

    let rows = [create_row("20000", "1000"), TestRow::default()];
    assert_eq!(
        paste_and_parse(&rows, 1, TestField::Clicks, "21000\t950").test.counts,
        EXPECTED_COUNTS
    );
    assert_eq!(
        paste_and_parse(&rows, 0, TestField::Views, "B\t21000\t950").test.counts,
        EXPECTED_COUNTS
    );
    assert_eq!(
        paste_into_form(&rows, 1, TestField::Views, &"5\n".repeat(10)),
        Ok(PasteOutcome::Rejected { error: PasteError::TooManyArms { count: 11 } })
    );
}

#[test]
fn sum_row_pasted_by_columns_requires_confirmation() {
    let views = paste_and_parse(&[], 0, TestField::Views, "100\n90\n190");
    let form = paste_and_parse(&views.rows, 0, TestField::Clicks, "5\n7\n12");
    let question = form.table.unwrap().question;
    assert!(matches!(question, Some(TableQuestion::AmbiguousRow { row, .. }) if row.number == 3));
    assert_eq!(form.test.counts, [[0.0; 2]; 2]);
}

#[test]
fn an_unnamed_row_gets_a_letter_that_no_other_row_has() {
    let named = TestRow { name: Some("b".into()), ..Default::default() };
    assert_eq!(read_test(&[named, TestRow::default(), TestRow::default()]).names, ["b", "C", "D"]);
}

#[test]
fn a_malformed_form_is_rejected_as_a_setting() {
    for form in ["{", r#"{"kind":"pasted","text":"9\t1","choices":{"include":[5]}}"#] {
        let settings = BanditSettings { form: form.into(), ..Default::default() };
        assert!(Run::<Bandit>::new(settings).err().unwrap().field().starts_with("form"));
    }
}

fn format_count(count: u32, separator: &str) -> String {
    if count < 1000 {
        count.to_string()
    } else {
        format!("{}{separator}{:03}", format_count(count / 1000, separator), count % 1000)
    }
}

proptest! {
    #![proptest_config(seeded_config(500))]

    #[test]
    fn daily_rows_add_up_in_any_number_format(
        days in prop::collection::vec([(1_000_000..1_900_000_u32, 0..900_000_u32), (10..19_u32, 0..9_u32)], 1..30),
        separator in select(&["", ",", ".", "'", " ", "\u{a0}"][..]),
        delimiter in select(&["\t", ";", " | "][..]),
        line_end in select(&["\n", "\r\n", "\n\n"][..]),
        [has_header, has_clicks_first] in any::<[bool; 2]>(),
    ) {
        let format_line = |name: &str, views: String, clicks: String| {
            let cells = if has_clicks_first { [clicks, views] } else { [views, clicks] };
            format!("{name}{delimiter}{}{line_end}", cells.join(delimiter))
        };
        let mut text = if has_header { format_line("", "Views".into(), "Clicks".into()) } else { String::new() };
        let mut expected = [[0.0; 2]; 2];
        for day in &days {
            for (index, &(views, clicks)) in day.iter().enumerate() {
                text += &format_line(["old", "new"][index], format_count(views, separator), format_count(clicks, separator));
                expected[index][0] += f64::from(clicks);
                expected[index][1] += f64::from(views);
            }
        }
        prop_assert_eq!(get_counts(&text, &TableChoices::default()), expected);
    }

    #[test]
    fn parsed_counts_contain_only_the_typed_digits(fields in ["[0-9,.' %-]{0,8}", "[0-9,.]{0,4}"]) {
        let parsed = read_test(&[create_row(&fields[0], &fields[1]), create_row("", "")]);
        let [clicks, views] = parsed.counts[0];
        if parsed.rows[0].state == RowState::Complete {
            for (typed, count) in fields.iter().zip([views, clicks]) {
                let parse_digits = |text: &str| text.matches(char::is_numeric).collect::<String>().parse();
                let units = typed.rsplit_once(['.', ',']).filter(|(_, rest)| rest.trim().len() != 3);
                prop_assert_eq!(parse_digits(units.map_or(typed, |(units, _)| units)), Ok(count));
            }
        } else {
            prop_assert_eq!([clicks, views], [0.0; 2]);
        }
        let settings = BanditSettings { counts: parsed.counts, ..Default::default() };
        prop_assert!(Run::<Bandit>::new(settings).is_ok());
    }

    /// A fuzzer, when it is run with a large `PROPTEST_CASES`.
    #[test]
    fn any_paste_gives_an_error_or_valid_settings(
        (sample, ..) in select(TABLES),
        start in any::<prop::sample::Index>(),
        removed_count in 0..60_usize,
        inserted in "[0-9\t\n\r;,. |%\"é😀]{0,4}",
        transpose: bool,
    ) {
        let mut characters: Vec<char> = sample.chars().collect();
        let start = start.index(characters.len());
        characters.splice(start..characters.len().min(start + removed_count), inserted.chars());
        let Ok(PasteOutcome::Accepted { mut form }) = paste_into_form(&[], 0, TestField::Views, &String::from_iter(characters)) else {
            return Ok(());
        };
        if let TestForm::Pasted { choices, .. } = &mut form {
            choices.transpose = transpose;
        }
        let form = serde_json::to_string(&form).unwrap();
        let counts = read_form(&form).unwrap().test.counts;
        let settings = BanditSettings { counts, form, ..Default::default() };
        prop_assert!(Run::<Bandit>::new(settings).is_ok());
    }
}
