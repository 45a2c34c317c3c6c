//! The known labels of columns and of summary rows, in English and German. Each list is
//! comma-separated, in the form that `normalize_label` returns.

use super::ColumnRole;

const VIEWS: &str = "views,view,pageviews,page views,impressions,impr,visits,visitors,sessions,\
    experiment sessions,users,active users,participants,exposures,exposed,shown,trials,n,\
    sample size,sent,delivered,recipients,aufrufe,seitenaufrufe,besucher,besuche,impressionen,\
    sitzungen,nutzer";
const CLICKS: &str = "clicks,click,clicked,link clicks,conversions,experiment conversions,\
    converted,converters,successes,success,orders,purchases,purchased,bought,transactions,signups,\
    sign ups,signed up,klicks,konversionen,käufe,bestellungen,erfolge";
const NON_CLICKS: &str = "non clicks,nonclicks,no clicks,no click,not clicked,did not click,misses,\
    failures,failure,non conversions,not converted,did not convert,misserfolge";
const NAMES: &str = "variant,variation,experiment variant,version,arm,treatment,group,test group,\
    bucket,button,name,variante,gruppe";
/// A label with one of these words is a derived measure, which is neither a count nor a name.
const MEASURE_WORDS: &str = "%,rate,ctr,cr,cvr,ratio,percent,cost,cpc,revenue,improvement,lift,\
    significance,confidence,probability,klickrate,konversionsrate,quote,kosten,umsatz";
/// A column whose label has one of these words holds time periods, and is not used for arm names.
const PERIOD_WORDS: &str = "date,day,weekday,week,month,year,hour,time,datum,tag,woche,monat";
/// Words that do not change what a column counts.
const QUALIFIER_WORDS: &str = "unique,total,number,num,sum,of,count,anzahl,summe,von";

const SUMMARY_WORDS: &str = "total,totals,subtotal,sum,all,overall,combined,average,avg,mean,\
    median,gesamt,insgesamt,summe,gesamtsumme,zwischensumme,gesamtergebnis,alle,durchschnitt,\
    mittelwert";
/// Words that may accompany a summary word: "Grand total", "All variants".
const SUMMARY_QUALIFIER_WORDS: &str =
    "grand,sub,weighted,daily,of,variants,variations,groups,users,visitors,varianten";
/// Words that make any label a summary if they end it: "A Total", "Site (avg)".
const SUMMARY_SUFFIX_WORDS: &str = "total,subtotal,average,avg,ergebnis,gesamt,durchschnitt";

fn contains_entry(list: &str, entry: &str) -> bool {
    list.split(',').any(|candidate| candidate == entry)
}

/// Lowercase words, separated by single spaces. `%` is a word, and other punctuation is dropped.
fn normalize_label(label: &str) -> String {
    let label = label.to_lowercase().replace('%', " % ");
    let words = label.split(|character: char| !character.is_alphanumeric() && character != '%');
    words.filter(|word| !word.is_empty()).collect::<Vec<_>>().join(" ")
}

fn has_word(label: &str, list: &str) -> bool {
    normalize_label(label).split(' ').any(|word| contains_entry(list, word))
}

/// The role that a column label names. The whole label must match, so "Click here" has none.
pub fn get_label_role(label: &str) -> Option<ColumnRole> {
    let normalized = normalize_label(label);
    let words = normalized.split(' ').filter(|word| !contains_entry(QUALIFIER_WORDS, word));
    let key = words.collect::<Vec<_>>().join(" ");
    let key = key.strip_suffix(" name").unwrap_or(&key);
    let lists = [
        (VIEWS, ColumnRole::Views),
        (CLICKS, ColumnRole::Clicks),
        (NON_CLICKS, ColumnRole::NonClicks),
        (NAMES, ColumnRole::Name),
    ];
    let role = lists.into_iter().find(|(list, _)| contains_entry(list, key)).map(|(_, role)| role);
    role.or_else(|| has_word(label, MEASURE_WORDS).then_some(ColumnRole::Unused))
}

/// The role of each label in `header`.
///
/// A crosstab has its variable in the corner and that variable's values as labels. They are known
/// only if the variable is: `True` is a click under "bought", but not under "bounced".
pub fn get_header_roles(header: &[String]) -> Vec<Option<ColumnRole>> {
    let mut roles: Vec<_> = header.iter().map(|label| get_label_role(label)).collect();
    let find_label =
        |list| header.iter().position(|label| contains_entry(list, &normalize_label(label)));
    if roles.first() == Some(&Some(ColumnRole::Clicks))
        && let Some(successes) = find_label("true,yes,1,wahr,ja")
        && let Some(failures) = find_label("false,no,0,falsch,nein")
    {
        roles[0] = Some(ColumnRole::Name);
        roles[successes] = Some(ColumnRole::Clicks);
        roles[failures] = Some(ColumnRole::NonClicks);
    }
    roles
}

/// Whether `labels` name at least two of views, clicks and non-clicks.
pub fn is_known_header(labels: &[String]) -> bool {
    let roles = get_header_roles(labels);
    ColumnRole::COUNTS.iter().filter(|&&role| roles.contains(&Some(role))).count() >= 2
}

pub fn is_period_label(label: &str) -> bool {
    has_word(label, PERIOD_WORDS)
}

/// Whether a cell names a total or an average: "Grand total", "Total: Account", or "A Total" as in
/// a pivot table. "All caps" and "Total makeover" do not.
pub fn is_summary_label(cell: &str) -> bool {
    let label = normalize_label(cell.split([':', '(']).next().unwrap_or_default());
    let mut words =
        label.split(' ').filter(|word| !contains_entry(SUMMARY_QUALIFIER_WORDS, word)).peekable();
    let is_summary =
        words.peek().is_some() && words.all(|word| contains_entry(SUMMARY_WORDS, word));
    let full_label = normalize_label(cell);
    let last_word = full_label.rsplit(' ').next().unwrap_or_default();
    is_summary || contains_entry(SUMMARY_SUFFIX_WORDS, last_word)
}
