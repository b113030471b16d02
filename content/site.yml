title: cardodds
author: The cardodds project
version: 1.0.0
year: 2026
language: en-GB
licence: CC BY 4.0
licence_address: https://creativecommons.org/licenses/by/4.0/
