package dev.tripcount.review.report;

import dev.tripcount.profile.Measure;
import dev.tripcount.profile.text.Scale;
import dev.tripcount.profile.text.Words;

/**
 * The terms in which a ceiling is typed and shown: those of the figures beside it.
 *
 * @param scale what a typed value is multiplied by
 */
public record CeilingField(double scale, String unit) {

    /** @param size about the values that it is for */
    public static CeilingField of(Measure measure, boolean ofFunction, double size) {
        if (ofFunction && measure.estimated()) {
            return new CeilingField(0.01, "% of the run");
        }
        Scale scale = Scale.of(measure.unitInWords(), size);
        return new CeilingField(scale.divisor(), scale.unit());
    }

    public double typed(double value) {
        return value / scale;
    }

    public String shown(double value) {
        return Words.number(typed(value)) + (unit.startsWith("%") ? "" : " ") + unit;
    }
}
