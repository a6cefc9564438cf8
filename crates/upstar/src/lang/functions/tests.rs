use std::time::Duration;

use upstar_base::{Limits, Stop};

use crate::lang::Calculator;

fn assert_results(cases: &[(&str, &str)]) {
    for (source, expected) in cases {
        let result = Calculator::new().eval(source, &Limits::new());
        assert_eq!(result, Ok(Some(expected.to_string())), "{source}");
    }
}

#[test]
fn values_are_those_of_the_books() {
    assert_results(&[
        ("[temperature(3), temperature(5/8), temperature(1^)]", "[-1,-1/8,0]"),
        ("g = {2|1||-1}; [mean(g), temperature(g), freeze(g)]", "[1/4,5/4,1/4*]"),
        ("thermograph(v)", "L: (0, -1) R: (-1, -1) (0, 0)"),
        ("thermograph(1/4)", "L: (1, -1) (1/4, -1/4) R: (0, -1) (0, -1/2) (1/4, -1/4)"),
        ("[freeze(1/2), freeze(2), cool(1/2, -3/4)]", "[1/2*,2,{3/4|1/4}]"),
        ("[heat(*, 1), heat(*2, 1), heat(1/2, 1)]", "[+-1,+-{1,{2|0}},1/2]"),
        ("[ordinal_sum(*, 1), ordinal_sum(*, 2), ordinal_sum(^, *)]", "[^*,^[2]*,{^|*,^}]"),
        ("[product(*2, *2), product(*4, *4), product(1/2, *)]", "[*3,*6,*2]"),
        ("[norton(3, ^), norton(*, ^)]", "[^3,+-(^^*)]"),
        (
            "[atomic_weight({1|^^||^}), atomic_weight(Tiny(3/2)), atomic_weight(^ + Miny(2))]",
            "[2,0,1]",
        ),
        ("[ordinal_sum(nim(1, 1), nim(1)), ordinal_sum(hackenbush('0-1 0-2'), 1)]", "[*2,^]"),
        (
            "[ordinal_sum(nim(1) + *, *), ordinal_sum(* + *, *), ordinal_sum(form(1), *)]",
            "[*2,*,*2]",
        ),
        ("ordinal_sum(nim(1e30), *) == *1e30 + *", "true"),
        ("ordinal_sum(hackenbush('b'), 1e30) == 1e30 + 1", "true"),
        ("uptimal(^) == '0.1'", "true"),
        ("[atomic_weight(^*), atomic_weight(^<2>), atomic_weight(^[3])]", "[1,0,1]"),
        ("[atomic_weight({^^|vv}), atomic_weight({^^|v}), atomic_weight({^3|v3})]", "[*,1/2,+-1]"),
        (
            "[incentives(0), incentives(2), incentives(3/4), incentives(*2)]",
            "[[],[-1],[-1/4],[*2,*3]]",
        ),
        ("reduced({2,{3|0}|1})", "{2|1}"),
    ]);
}

#[test]
fn the_size_of_a_number_or_a_nimber_costs_nothing() {
    assert_results(&[
        ("temperature({1e40|*1000000}) == 5e39", "true"),
        ("mean({1e40^1e30|*1e30}) == 5e39", "true"),
        ("cool({1e40|*1e30}, 1) == {1e40 - 1|1}", "true"),
        ("freeze({1e40*1e20|^1e30}) == 5e39*", "true"),
        ("reduced({1e40^1e30|*1e30}) == {1e40|0}", "true"),
        ("thermograph({1^1e30|*1e30})", "L: (2, -1) (1/2, 1/2) R: (0, -1) (0, 0) (1/2, 1/2)"),
        ("atomic_weight(^1000000000*1000000)", "1000000000"),
        ("atomic_weight({^1e9|*1e30})", "{999999998|2}"),
        ("[atomic_weight({0,*1e30|*1e20}), atomic_weight({*1e30|v})]", "[1,-1]"),
        ("uptimal({^1000000001|^1e9*})", "\"0.(1000000001)1\""),
        ("ordinal_sum(*1e30, *1e30) == *2e30", "true"),
        ("ordinal_sum(1e30, 1e30^1e9) == 2e30^1e9", "true"),
        ("g = ordinal_sum(1, -1e5); [times(pow(2, 1e5), g), mean(+-g + g) == g]", "[1,true]"),
        ("product(1e30, {1|0}) == 5e29", "true"),
        ("n = pow(2, 256); nim_product(n, n) == product(3/2, n)", "true"),
        ("heat({1e40|0}, 1e40) == {2e40|-1e40}", "true"),
        ("norton(1e30, ^) == ^1e30", "true"),
    ]);
}

#[test]
fn a_bad_argument_is_pointed_at() {
    for (source, place, cause) in [
        ("cool(*, -1)", "-1", "above -1"),
        ("cool(*, ^)", "^", "a number is needed"),
        ("atomic_weight(1*)", "1*", "no atomic weight"),
        ("uptimal(+-1)", "+-1", "not an uptimal"),
        ("born_by(1e30)", "1e30", "too many"),
        ("nim_product(2, *2)", "*2", "a whole number"),
    ] {
        let error = Calculator::new().eval(source, &Limits::new()).unwrap_err();
        assert_eq!(&source[error.span().unwrap()], place);
        assert!(error.message().contains(cause), "{source}: {error}");
    }
}

#[test]
fn a_result_that_is_too_large_is_stopped() {
    for source in [
        "heat(^1e30, 1)",
        "heat(*1e30, 1)",
        "cool(*5000, -1/2)",
        "ordinal_sum(*, 1e30)",
        "ordinal_sum(1, -1e12)",
        "product(^1e30, ^1e30)",
        "nim_product(pow(3, 1e5), pow(5, 1e5))",
        "incentives(*1e30)",
    ] {
        let limits = Limits::new().with_timeout(Duration::from_millis(20));
        let stop = Calculator::new().eval(source, &limits).unwrap_err().stop();
        assert!(matches!(stop, Some(Stop::Timeout | Stop::Memory | Stop::TooLarge)), "{source}");
    }
}
