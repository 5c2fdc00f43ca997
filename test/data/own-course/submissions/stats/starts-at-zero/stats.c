#include <stdio.h>

int main(void) {
    long long sum = 0;
    int count = 0, largest = 0, value;
    while (scanf("%d", &value) == 1) {
        if (value > largest) largest = value;
        sum += value;
        count++;
    }
    if (count == 0) {
        fprintf(stderr, "no numbers\n");
        return 2;
    }
    printf("sum %lld\nlargest %d\n", sum, largest);
    return 0;
}
