package dev.tripcount.review.measurement;

/** A measurement with its details. */
public record DetailedMeasurement(Measurement measurement, MeasurementDetails details) {}
