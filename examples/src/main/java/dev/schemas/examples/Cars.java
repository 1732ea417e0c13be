package dev.schemas.examples;

import static dev.schemas.Exprs.count;
import static dev.schemas.examples.CarSchema.CAR;

import dev.schemas.Flow;
import dev.schemas.Row;
import dev.schemas.annotation.Schema;
import dev.schemas.expr.DoubleExpr;

/** Asks two questions of Cars93, the data set of R's MASS package. */
public final class Cars {
    private static final double KILOGRAMS_PER_POUND = 0.453592;

    private Cars() {}

    @Schema
    public record Car(String make, String type, double price, double engineSize, int weight) {}

    static Flow<Row> priceByType(Flow<Car> cars) {
        return cars.groupBy(CAR.type).aggregate(count(), CAR.price.mean()).sortBy(CAR.type);
    }

    /** Lists the cars of up to four litres, heaviest first. */
    static Flow<Row> smallEngines(Flow<Car> cars) {
        DoubleExpr kilograms = CAR.weight.times(KILOGRAMS_PER_POUND).round(1);
        return cars.filter(CAR.engineSize.le(4)).sortBy(CAR.weight.desc()).select(CAR.make, kilograms.as("kg"));
    }

    /** Takes {@code Cars93.csv}. */
    public static void main(String[] arguments) {
        Flow<Car> cars = Flow.read(arguments[0], CAR);
        System.out.println(priceByType(cars).collect());
        System.out.println(smallEngines(cars).collect());
    }
}
