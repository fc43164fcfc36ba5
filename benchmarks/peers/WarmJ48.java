import java.io.BufferedReader;
import java.io.FileReader;
import weka.classifiers.trees.J48;
import weka.core.Instances;

/** Prints the least seconds of several fits of J48 to an ARFF file. */
public class WarmJ48 {
    public static void main(String[] arguments) throws Exception {
        Instances data = new Instances(new BufferedReader(new FileReader(arguments[0])));
        data.setClassIndex(data.numAttributes() - 1);
        double least = Double.MAX_VALUE, total = 0;
        for (int run = 0; run < 4 && total < 5; run++) {
            long start = System.nanoTime();
            new J48().buildClassifier(data);
            double seconds = (System.nanoTime() - start) / 1e9;
            least = Math.min(least, seconds);
            total += seconds;
        }
        System.out.println(least);
    }
}
