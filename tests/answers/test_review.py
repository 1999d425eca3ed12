from nuqta.answers.review import Trial, accepted_from

CONFIDENCES = [0.99] * 50 + [0.96] * 50 + [0.9] * 50 + [0.6] * 50


def test_as_many_marks_are_accepted_as_the_risk_allows():
    assert accepted_from(CONFIDENCES, [], has_marks=False) == 0.9
    assert accepted_from(CONFIDENCES, [], has_marks=True) == 0.96


def test_errors_on_the_teachers_own_marks_raise_the_bar():
    trials = [Trial(0.96, is_far_off=index < 20) for index in range(100)]
    assert accepted_from(CONFIDENCES, trials, has_marks=True) == 0.99


def test_many_sure_marks_do_not_carry_an_unsure_one():
    assert accepted_from([0.99] * 1000 + [0.6], [], has_marks=False) > 0.6
