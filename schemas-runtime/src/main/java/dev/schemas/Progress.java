package dev.schemas;

import java.time.Duration;

/**
 * How far a running job has come.
 *
 * @param fraction about what share of its sources it has read, from 0 to 1
 */
public record Progress(long rowsRead, long rowsRejected, double fraction, Duration elapsed) {}
