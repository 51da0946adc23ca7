//! Dates and times. A stamp is the seconds since the start of 1970, and an offset those west of Greenwich.

use jiff::civil::{self, DateTime};
use jiff::fmt::rfc2822::DateTimeParser;
use jiff::fmt::strtime::{BrokenDownTime, Config, PosixCustom};
use jiff::tz::{Offset, TimeZone};
use jiff::{SignedDuration, Span, Timestamp, Unit, Zoned};

use crate::exception::{Exception, Outcome, domain_error, mismatch, representation_error};
use crate::subsystems::Machine;
use crate::term::{Atom, Cell, Number, Shape};

builtins! {
    "stamp_date_time(+Stamp, -Date, +Zone)"
        "Date is date(Y,M,D,H,Mn,S,Offset,Name,Summer) for Stamp, in the Zone local, 'UTC' or an \
         offset in seconds to the west."
        => stamp_date_time;
    "date_time_stamp(+Date, -Stamp)"
        "Stamp is the time of date(Y,M,D) or date(Y,M,D,H,Mn,S,Offset,Name,Summer). Fields \
         beyond their range carry over."
        => date_time_stamp;
    "format_time(+Output, +Format, +Time)"
        "Writes a stamp or a date by a format such as '%Y-%m-%d %H:%M', to a stream or to \
         atom(A) and the like."
        => format_time;
    "format_time(+Output, +Format, +Time, +Locale)"
        "Like format_time/3. The only Locale is posix."
        => |m, [output, format, time, locale]| {
        m.choice(locale, "locale", &[("posix", ())])?;
        format_time(m, [output, format, time])
    };
    "parse_time(+Text, -Stamp)"
        "Text gives this time, in the form of ISO 8601 or RFC 1123. One without a zone is in UTC."
        => |m, [text, stamp]| {
        let form = m.heap.variable();
        parse_time(m, [text, form, stamp])
    };
    "parse_time(+Text, ?Form, -Stamp)"
        "Like parse_time/2. Form is iso_8601 or rfc_1123."
        => parse_time;
}

fn out_of_range(cause: jiff::Error) -> Exception {
    representation_error("time").because(cause.to_string())
}

fn duration(m: &Machine, seconds: Cell) -> Outcome<SignedDuration> {
    let seconds = m
        .heap
        .as_number(seconds)
        .ok_or_else(|| mismatch("float", seconds))?;
    SignedDuration::try_from_secs_f64(seconds.to_float()).map_err(out_of_range)
}

fn instant(m: &Machine, stamp: Cell) -> Outcome<Timestamp> {
    Timestamp::from_duration(duration(m, stamp)?).map_err(out_of_range)
}

fn unify_stamp(m: &mut Machine, stamp: Cell, time: Timestamp) -> bool {
    m.unify_number(stamp, &Number::Float(time.as_duration().as_secs_f64()))
}

/// The local time zone, or UTC if the host does not tell it.
fn local_zone(m: &mut Machine) -> TimeZone {
    m.host.time_zone().unwrap_or(TimeZone::UTC)
}

fn zone_west(m: &Machine, offset: Cell) -> Outcome<TimeZone> {
    let east = i32::try_from(m.integer(offset)?.saturating_neg()).unwrap_or(i32::MAX);
    Offset::from_seconds(east)
        .map(TimeZone::fixed)
        .map_err(out_of_range)
}

/// The last three fields of `date/9`.
fn zone_fields(m: &mut Machine, time: &Zoned) -> [Cell; 3] {
    let info = time.time_zone().to_offset_info(time.timestamp());
    [
        Cell::integer((-info.offset().seconds()).into()),
        m.atom(info.abbreviation()),
        Cell::boolean(info.dst().is_dst()),
    ]
}

fn stamp_date_time(m: &mut Machine, [stamp, date, zone]: [Cell; 3]) -> Outcome {
    let (instant, none) = (instant(m, stamp)?, Cell::from(Atom::MINUS));
    let (time, zone_fields) = match m.name_of(zone) {
        Ok("local") => {
            let time = instant.to_zoned(local_zone(m));
            let fields = zone_fields(m, &time);
            (time, fields)
        }
        Ok("UTC") => (
            instant.to_zoned(TimeZone::UTC),
            [Cell::integer(0), zone, none],
        ),
        Ok(_) => return Err(domain_error("timezone", zone)),
        Err(_) => (instant.to_zoned(zone_west(m, zone)?), [zone, none, none]),
    };
    let mut fields = vec![Cell::integer(time.year().into())];
    fields.extend(
        [time.month(), time.day(), time.hour(), time.minute()]
            .map(|field| Cell::integer(field.into())),
    );
    fields.push(
        m.heap
            .float(f64::from(time.second()) + f64::from(time.subsec_nanosecond()) / 1e9),
    );
    fields.extend(zone_fields);
    let made = m.term("date", &fields);
    Ok(m.unify(date, made))
}

/// The time that a term `date/3` or `date/9` stands for. An unbound field after the year has its
/// least value, and an unbound offset means local time.
fn time_of_date(m: &mut Machine, date: Cell) -> Outcome<Zoned> {
    let fields = match m.heap.shape(date) {
        Shape::Compound(name, fields)
            if m.atoms.text(name) == "date" && matches!(fields.len(), 3 | 9) =>
        {
            fields
        }
        _ => return Err(mismatch("time", date)),
    };
    let given = |at: usize| {
        fields
            .get(at)
            .map(|&field| m.heap.deref(field))
            .filter(|field| !field.is_variable())
    };
    let beyond = |at: usize, least: i64| {
        given(at).map_or(Ok(0), |field| {
            m.integer(field).map(|value| value.saturating_sub(least))
        })
    };
    let year = i16::try_from(m.integer(fields[0])?).unwrap_or(i16::MAX);
    let mut time = DateTime::from(civil::Date::new(year, 1, 1).map_err(out_of_range)?);
    let steps = [beyond(1, 1)?, beyond(2, 1)?, beyond(3, 0)?, beyond(4, 0)?];
    let units = [
        Span::try_months,
        Span::try_days,
        Span::try_hours,
        Span::try_minutes::<i64>,
    ];
    for (count, unit) in steps
        .into_iter()
        .zip(units)
        .filter(|&(count, _)| count != 0)
    {
        time = unit(Span::new(), count)
            .and_then(|step| time.checked_add(step))
            .map_err(out_of_range)?;
    }
    let seconds = given(5).map_or(Ok(SignedDuration::ZERO), |seconds| duration(m, seconds))?;
    let zone = match (given(6), given(7).and_then(|name| m.name_of(name).ok())) {
        (Some(offset), _) => Some(zone_west(m, offset)?),
        (None, Some("UTC")) => Some(TimeZone::UTC),
        (None, _) => None,
    };
    let is_summer = given(8).and_then(|field| m.boolean(field).ok());
    let has_offset = given(6).is_some();
    let is_complete = (0..fields.len()).all(|at| given(at).is_some());
    if !seconds.is_zero() {
        time = time.checked_add(seconds).map_err(out_of_range)?;
    }
    let readings = zone
        .unwrap_or_else(|| local_zone(m))
        .into_ambiguous_zoned(time);
    // When the clocks go back an hour comes twice, and the last field says which is meant.
    let is_meant = |it: &Zoned| {
        let info = it.time_zone().to_offset_info(it.timestamp());
        Some(info.dst().is_dst()) == is_summer
    };
    let later = is_summer.and_then(|_| readings.clone().later().ok().filter(is_meant));
    let time = later
        .map_or_else(|| readings.compatible(), Ok)
        .map_err(out_of_range)?;
    if !is_complete {
        complete_date(m, date, &time, has_offset);
    }
    Ok(time)
}

/// Binds the unbound fields to what they were taken for. An offset alone does not tell the zone.
fn complete_date(m: &mut Machine, date: Cell, time: &Zoned, has_offset: bool) {
    let mut values = [1, 1, 0, 0].map(Cell::integer).to_vec();
    values.push(m.heap.float(0.0));
    if !has_offset {
        values.extend(zone_fields(m, time));
    }
    let fields = m.heap.arguments(date)[1..].to_vec();
    for (field, value) in fields.into_iter().zip(values) {
        if m.heap.deref(field).is_variable() {
            m.unify(field, value);
        }
    }
}

fn date_time_stamp(m: &mut Machine, [date, stamp]: [Cell; 2]) -> Outcome {
    let time = time_of_date(m, date)?;
    Ok(unify_stamp(m, stamp, time.timestamp()))
}

/// Translates the directives that mean something else to `jiff`. Also gives the most decimals of a
/// second that the format shows.
fn translated(format: &str, zone_name: Option<&str>) -> (String, Option<u32>) {
    let (mut result, mut decimals) = (String::with_capacity(format.len()), None);
    let mut rest = format.chars();
    while let Some(next) = rest.next() {
        let (own, takes_next) = match (next, rest.as_str().as_bytes(), zone_name) {
            ('%', [b'%', ..], _) => ("%%", true),
            ('%', [b'+', ..], _) => ("%c", true),
            ('%', [b'f', ..], _) => {
                decimals = decimals.max(Some(6));
                ("%6f", true)
            }
            ('%', [digit @ b'1'..=b'9', b'f', ..], _) => {
                decimals = decimals.max(Some(u32::from(digit - b'0')));
                ("%", false)
            }
            ('%', [b'Z', ..], Some(name)) => {
                result += &name.replace('%', "%%");
                ("", true)
            }
            _ => {
                result.push(next);
                continue;
            }
        };
        result += own;
        if takes_next {
            rest.next();
        }
    }
    (result, decimals)
}

fn format_time(m: &mut Machine, [output, format, time]: [Cell; 3]) -> Outcome {
    let date = time;
    let mut time = if date.is_compound() {
        time_of_date(m, date)?
    } else {
        instant(m, date)?.to_zoned(local_zone(m))
    };
    let zone_name = date.is_compound().then(|| m.heap.arguments(date).get(7));
    let zone_name = zone_name.flatten().and_then(|&name| m.name_of(name).ok());
    let (own_format, decimals) =
        translated(&m.text(format)?, zone_name.filter(|&name| name != "-"));
    // A float is seldom exactly its decimals, and `jiff` would truncate them and not round.
    if let Some(decimals) = decimals {
        let rounded = time
            .timestamp()
            .round((Unit::Nanosecond, 10_i64.pow(9 - decimals)));
        time = rounded
            .map_err(out_of_range)?
            .to_zoned(time.time_zone().clone());
    }
    let text = BrokenDownTime::from(&time)
        .to_string_with_config(&Config::new().custom(PosixCustom::new()), own_format);
    m.deliver_text(
        output,
        &text.map_err(|cause| domain_error("time_format", format).because(cause.to_string()))?,
    )
}

fn parse_time(m: &mut Machine, [text, form, stamp]: [Cell; 3]) -> Outcome {
    let text = m.text(text)?;
    let (name, time) = match (iso_8601(&text), rfc_1123(&text)) {
        (Some(time), _) => ("iso_8601", time),
        (_, Some(time)) => ("rfc_1123", time),
        _ => return Ok(false),
    };
    // `jiff` takes a leap second for the second before it.
    let leap = SignedDuration::from_secs(text.contains(":59:60").into());
    let (name, time) = (m.atom(name), time.checked_add(leap).map_err(out_of_range)?);
    Ok(m.unify(form, name) && unify_stamp(m, stamp, time))
}

fn iso_8601(text: &str) -> Option<Timestamp> {
    let (day, rest) = text.split_at(text.find(['T', 't', ' ']).unwrap_or(text.len()));
    let text = format!("{}{rest}", iso_day(day)?);
    let in_utc = |_| TimeZone::UTC.to_timestamp(text.parse()?);
    // The name of a zone in brackets is refused, because the parser would ignore it.
    let time = text.parse::<Timestamp>().or_else(in_utc);
    time.ok().filter(|_| !rest.contains('['))
}

/// Parses a day that is given by its month, by its week or by its number in the year. A month alone
/// stands for its first day.
fn iso_day(text: &str) -> Option<civil::Date> {
    let shape = text.replace(|it: char| it.is_ascii_digit(), "9");
    match &*shape {
        "9999-99" => format!("{text}-01").parse(),
        "-9999-99-99" => civil::Date::strptime("%Y-%m-%d", text),
        "9999-999" => civil::Date::strptime("%Y-%j", text),
        "9999-W99-9" => civil::Date::strptime("%G-W%V-%u", text),
        "9999W999" => civil::Date::strptime("%GW%V%u", text),
        _ => text.parse(),
    }
    .ok()
}

fn rfc_1123(text: &str) -> Option<Timestamp> {
    let parser = DateTimeParser::new().relaxed_weekday(true);
    let in_utc = |_| parser.parse_timestamp(format!("{text} GMT"));
    parser.parse_timestamp(text).or_else(in_utc).ok()
}
