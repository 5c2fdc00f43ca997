// Prints the folder of the JUnit jars that Katabook uses, after fetching them if need be.
require('./register');
const { junitFolder } = require('../graders/languages/java/build/junit/find');

void junitFolder().then(console.log);
