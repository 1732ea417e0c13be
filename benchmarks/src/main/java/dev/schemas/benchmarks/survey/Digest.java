package dev.schemas.benchmarks.survey;

import java.sql.SQLException;
import java.util.ArrayList;
import java.util.List;

/**
 * What DuckDB makes of some rows, to compare two results.
 *
 * @param hash the sum of the rows' hashes, without their doubles
 * @param sums of each column of doubles, whose last digits depend on the order of additions
 */
record Digest(long rows, String hash, List<Double> sums) {
    /** Digests a relation, after casting its columns, by position, to the types that the cell's SQL gives. */
    static Digest of(Bench bench, Cell cell, String relation) throws SQLException {
        List<String> exact = new ArrayList<>(List.of(cell.ordered() ? "row_number() over ()" : "0"));
        List<String> doubles = new ArrayList<>();
        int position = 1;
        for (List<String> column : bench.query("describe " + cell.sql())) {
            String type = column.get(1);
            (type.equals("DOUBLE") ? doubles : exact).add("#" + position++ + "::" + type);
        }
        StringBuilder inner = new StringBuilder("hash(" + String.join(", ", exact) + ") as h");
        StringBuilder outer = new StringBuilder("count(*), sum(h)");
        for (int i = 0; i < doubles.size(); i++) {
            inner.append(", ").append(doubles.get(i)).append(" as d").append(i);
            // The weight ties each double to its row.
            outer.append(
                    ", coalesce(sum(d# * (1 + h % 7)) filter (isfinite(d#)), 0)".replace("#", Integer.toString(i)));
        }
        List<String> found = bench.query("select " + outer + " from (select " + inner + " from " + relation + ")")
                .get(0);
        return new Digest(
                Long.parseLong(found.get(0)),
                found.get(1),
                found.stream().skip(2).map(Double::valueOf).toList());
    }

    boolean agrees(Digest other) {
        boolean same = rows == other.rows && hash.equals(other.hash);
        for (int i = 0; i < sums.size(); i++) {
            same &= Math.abs(sums.get(i) - other.sums.get(i)) <= 1e-9 * Math.abs(sums.get(i));
        }
        return same;
    }
}
